// Loops over memory as nvcc unrolls them, with lengths that make a warp's lanes drift apart.
//! buffer tally u32[2]
//! launch fill grid=16 block=256
//! launch warp_to_a_row grid=3 block=96
//! launch block_stride block=64
//! launch grid_stride grid=2 block=48
//! launch one_loop_into_the_next block=64
//! launch vectors block=80
//! launch scan_in_two_levels block=96
//! expect tally = 4784 0
#include "check.cuh"

__device__ __align__(16) int cells[4096];
__device__ __align__(16) int copies[4096];
__device__ int lengths[] = {0, 1, 31, 33, 100, 127, 128, 129, 200, 449};

KERNEL(fill) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  cells[i] = sample(i);
}

KERNEL(warp_to_a_row) {
  int row = (blockIdx.x * blockDim.x + threadIdx.x) / 32, lane = threadIdx.x % 32;
  int columns = lengths[row + 1], sum = 0;
  for (int i = lane; i < columns; i += 32) sum += cells[row * columns + i];
  for (int other = 16; other > 0; other /= 2) sum += __shfl_xor_sync(~0u, sum, other);
  CHECK(sum == sum_of_samples(row * columns, (row + 1) * columns));
}

KERNEL(block_stride) {
#pragma unroll 1
  for (int row = 0; row < 10; row++) {
    int columns = lengths[row], sum = 0, expected = 0, i;
    for (i = threadIdx.x; i < columns; i += 64) {
      sum += cells[i + row];
      expected += sample(i + row);
    }
    CHECK(sum == expected && i % 64 == threadIdx.x && i >= columns);
  }
}

// The index wraps in the first warp, and is then carried round the loop in a pointer.
KERNEL(grid_stride) {
  unsigned start = blockIdx.x * blockDim.x + threadIdx.x - lengths[3];
  if (start >= 4096) return;
  const int* at = cells + start;
  for (int round = 0; round < lengths[2]; round++, at += 96) {
    CHECK(*at == sample(start + 96 * round));
  }
  for (unsigned i = start; i < lengths[9]; i += gridDim.x * blockDim.x) CHECK(cells[i] == sample(i));
}

KERNEL(one_loop_into_the_next) {
  int i = threadIdx.x & 31, first = 0, second = 0, expected = 0;
#pragma unroll 1
  do first += cells[i], i += 32;
  while (i < lengths[4]);
#pragma unroll 1
  do second += cells[i + (threadIdx.x >> 5)], i += 32;
  while (i < lengths[8]);
  for (int j = threadIdx.x & 31; j < 200; j += 32) expected += sample(j < 100 ? j : j + (threadIdx.x >> 5));
  CHECK(first + second == expected);
}

template <typename Vector>
static __device__ void copy_reversed(unsigned* tally) {
  constexpr int parts = sizeof(Vector) / sizeof(Vector::x);
  using Part = decltype(Vector::x);
  union {
    Vector whole;
    Part part[parts];
  } from, to;
  if (threadIdx.x % 7 != 3) {
    from.whole = reinterpret_cast<const Vector*>(cells)[threadIdx.x + 1];
    for (int i = 0; i < parts; i++) to.part[i] = from.part[parts - 1 - i];
    reinterpret_cast<Vector*>(copies)[threadIdx.x] = to.whole;
  }
  __syncthreads();
  int mirrored = 79 - threadIdx.x;
  for (int i = 0; i < parts && mirrored % 7 != 3; i++) {
    CHECK(reinterpret_cast<Part*>(copies)[mirrored * parts + i] ==
          reinterpret_cast<Part*>(cells)[(mirrored + 2) * parts - 1 - i]);
  }
  __syncthreads();
}

KERNEL(vectors) {
  copy_reversed<uchar2>(tally);
  copy_reversed<uchar4>(tally);
  copy_reversed<short4>(tally);
  copy_reversed<int2>(tally);
  copy_reversed<int4>(tally);
  copy_reversed<longlong2>(tally);
}

// Only the first warp scans the warps' totals, in a loop that nvcc cannot unroll.
KERNEL(scan_in_two_levels) {
  __shared__ int totals[32];
  int lane = threadIdx.x % warpSize, warp = threadIdx.x / warpSize, sum = sample(threadIdx.x), seen = -1;
  for (int distance = 1; distance < warpSize; distance *= 2) {
    int before = __shfl_up_sync(~0u, sum, distance);
    if (lane >= distance) sum += before;
  }
  if (lane == 31) totals[warp] = sum;
  __syncthreads();
  if (warp == 0) {
    seen = lane < 3 ? totals[lane] : 0;
    for (int distance = 1; distance < warpSize; distance *= 2) {
      int before = __shfl_up_sync(~0u, seen, distance);
      if (lane >= distance) seen += before;
    }
    totals[lane] = seen;
  }
  __syncthreads();
  CHECK(sum + (warp ? totals[warp - 1] : 0) == sum_of_samples(0, threadIdx.x + 1));
  CHECK(warp == 0 || seen == -1);
}
