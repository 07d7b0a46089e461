// Functions of the maths library that are respelled, against their double-precision kin.
//! buffer tally u32[2]
//! launch exponentials grid=64 block=256
//! launch exponentials_at_the_edges block=32
//! launch sines block=64
//! launch conversions_in_a_warp block=32
//! expect tally = 16512 0
#include "check.cuh"

__device__ float edges[] = {-INFINITY, -1e30f, -200, -104, 0, 89, 170, 177, 1e30f, INFINITY, NAN};

// The library promises two ulps. Below the normal range, the result may be flushed.
static __device__ bool is_near(float actual, double exact) {
  return fabs(actual - exact) <= (fabs(exact) < 0x1p-126 ? 0x1p-126 : ldexp(1.0, ilogb(exact) - 22));
}

KERNEL(exponentials) {
  float x = (blockIdx.x * blockDim.x + threadIdx.x) * 0.01176f - 104;
  CHECK(is_near(expf(x), exp((double)x)));
  CHECK(is_near(expf(x / 1000) + 1, exp((double)(x / 1000)) + 1));
}

KERNEL(exponentials_at_the_edges) {
  if (threadIdx.x >= 11) return;
  float x = edges[threadIdx.x], y = expf(x);
  CHECK(isnan(x) ? isnan(y) : y == (x < 0 ? 0 : x == 0 ? 1 : INFINITY));
}

// Some lanes, and the whole second warp, need no help with their arguments.
KERNEL(sines) {
  for (int round = 0; round < 3; round++) {
    float x = sample(threadIdx.x + round) * (threadIdx.x % 5 == 0 && threadIdx.x < 32 ? 1e20f : 0.03f);
    CHECK(fabs(sinf(x) - sin((double)x)) < 2e-7);
    CHECK(fabs(cosf(x) - cos((double)x)) < 2e-7);
  }
}

KERNEL(conversions_in_a_warp) {
  float x = __shfl_down_sync(~0u, edges[threadIdx.x % 10], 1);
  CHECK(__float2uint_rz(x) == (x < 0 ? 0 : x > 1000 ? ~0u : (unsigned)__float2int_rn(x)));
  CHECK(__float2ll_rz(x) == (x < -1000 ? 1ull << 63 : x > 1000 ? ~0ull >> 1 : __float2int_rn(x)));
}
