//! buffer tally u32[2]
//! launch scans block=16,6
//! launch sorts block=64
//! launch histogram block=64
//! launch segments block=64
//! expect tally = 288 0
#include <cub/block/block_histogram.cuh>
#include <cub/block/block_merge_sort.cuh>
#include <cub/block/block_radix_sort.cuh>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>

#include "check.cuh"

KERNEL(scans) {
  using Raking = cub::BlockScan<long long, 16, cub::BLOCK_SCAN_RAKING, 6>;
  using Reduce = cub::BlockReduce<double, 16, cub::BLOCK_REDUCE_WARP_REDUCTIONS, 6>;
  __shared__ Raking::TempStorage raking;
  __shared__ Reduce::TempStorage reduce;
  int t = threadIdx.y * 16 + threadIdx.x;
  long long before, total;
  Raking(raking).ExclusiveSum((long long)sample(t) << 30, before, total);
  CHECK(before == (long long)sum_of_samples(0, t) << 30);
  CHECK(total == (long long)sum_of_samples(0, 96) << 30);
  double partial = Reduce(reduce).Sum(sample(t), 70);
  CHECK(t > 0 || partial == sum_of_samples(0, 70));
}

KERNEL(sorts) {
  using Radix = cub::BlockRadixSort<float, 64, 4, int>;
  using Merge = cub::BlockMergeSort<short, 64, 4>;
  __shared__ union {
    Radix::TempStorage radix;
    Merge::TempStorage merge;
  } storage;
  int first = threadIdx.x * 4;
  float keys[4];
  int origins[4];
  short shorts[4];
  for (int i = 0; i < 4; i++) {
    origins[i] = first + i;
    shorts[i] = sample(first + i);
    keys[i] = shorts[i] - 99.5f;
  }
  Radix(storage.radix).Sort(keys, origins);
  __syncthreads();
  Merge(storage.merge).Sort(shorts, [](short a, short b) { return a > b; });
  for (int i = 0; i < 4; i++) {
    CHECK(keys[i] == first + i - 99.5f && sample(origins[i]) == first + i);
    CHECK(shorts[i] == 255 - first - i);
  }
}

KERNEL(histogram) {
  using Histogram = cub::BlockHistogram<unsigned char, 64, 4, 64, cub::BLOCK_HISTO_SORT>;
  __shared__ Histogram::TempStorage storage;
  __shared__ unsigned bins[64];
  unsigned char values[4];
  for (int i = 0; i < 4; i++) values[i] = sample(threadIdx.x * 4 + i) % 60;
  Histogram(storage).Histogram(values, bins);
  __syncthreads();
  CHECK(bins[threadIdx.x] == (threadIdx.x < 16 ? 5 : threadIdx.x < 60 ? 4 : 0));
}

KERNEL(segments) {
  __shared__ cub::WarpReduce<int>::TempStorage whole[2];
  __shared__ cub::WarpScan<int, 8>::TempStorage eights[8];
  __shared__ cub::WarpScan<int, 7>::TempStorage seven;
  int t = threadIdx.x;
  int sum = cub::WarpReduce<int>(whole[t / 32]).HeadSegmentedSum(sample(t), t % 32 % 5 == 0);
  CHECK(t % 32 % 5 != 0 || sum == sum_of_samples(t, min(t + 5, (t | 31) + 1)));
  if (t / 8 % 2 == 1) {
    cub::WarpScan<int, 8>(eights[t / 8]).InclusiveSum(sample(t), sum);
    CHECK(sum == sum_of_samples(t & ~7, t + 1));
  } else if (t < 7) {
    cub::WarpScan<int, 7>(seven).InclusiveSum(sample(t), sum);
    CHECK(sum == sum_of_samples(0, t + 1));
  }
}
