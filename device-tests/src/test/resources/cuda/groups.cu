//! buffer tally u32[2]
//! launch tiles block=8,4,4
//! launch coalesced block=50
//! launch large_tiles block=128
//! launch copies block=64
//! expect tally = 370 0
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include "check.cuh"

namespace cg = cooperative_groups;

KERNEL(tiles) {
  auto block = cg::this_thread_block();
  auto tile = cg::tiled_partition<8>(block);
  int t = block.thread_rank();
  int first = t & ~7;
  for (int round = 0; round <= tile.meta_group_rank() % 3; round++) {
    CHECK(cg::reduce(tile, sample(t), cg::plus<int>()) == sum_of_samples(first, first + 8));
    CHECK(cg::exclusive_scan(tile, (float)sample(t)) == sum_of_samples(first, t));
    CHECK(tile.shfl(make_double2(t, -t), round).y == -(first + round));
  }
  CHECK(tile.match_any(t / 2) == 3u << (t & 6));
}

KERNEL(coalesced) {
  int t = threadIdx.x;
  int first = t & ~31;
  int end = min(first + 32, 50);
  if (t % 3 == 0) {
    auto active = cg::coalesced_threads();
    int before = 0, size = 0, same_parity = 0;
    for (int i = first; i < end; i++) {
      size += i % 3 == 0;
      before += i % 3 == 0 && i < t ? sample(i) : 0;
      same_parity += i % 3 == 0 && i % 2 == t % 2 ? i : 0;
    }
    CHECK(active.size() == size);
    CHECK(cg::exclusive_scan(active, sample(t)) == before);
    CHECK(cg::reduce(cg::labeled_partition(active, t % 2), (long long)t, cg::plus<long long>()) ==
          same_parity);
  }
  CHECK(cg::coalesced_threads().size() == end - first);
}

KERNEL(large_tiles) {
  __shared__ cg::block_tile_memory<128> memory;
  auto tile = cg::tiled_partition<64>(cg::this_thread_block(memory));
  int t = threadIdx.x;
  int first = t & ~63;
  CHECK(cg::reduce(tile, sample(t), cg::plus<int>()) == sum_of_samples(first, first + 64));
  CHECK(cg::inclusive_scan(tile, sample(t)) == sum_of_samples(first, t + 1));
  CHECK(tile.shfl(t, 40) == first + 40);
}

__device__ int4 source[50];

KERNEL(copies) {
  __shared__ int4 staged[50];
  auto block = cg::this_thread_block();
  int t = threadIdx.x;
  if (t < 50) source[t] = make_int4(t, 0, 0, sample(t));
  block.sync();
  cg::memcpy_async(block, staged, source, sizeof staged);
  cg::wait(block);
  CHECK(staged[(t + 7) % 50].w == sample((t + 7) % 50));
}
