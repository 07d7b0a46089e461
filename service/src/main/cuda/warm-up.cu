// What a node translates before it reports ready: a little of everything that common kernels do.
// nvcc -arch=compute_80 -ptx warm-up.cu -o ../resources/dev/ptxport/service/compile/warm-up.ptx
#include <cuda_fp16.h>

struct Range {
  float low, high;
  int bins;
};

__constant__ float weights[4] = {0.1f, 0.2f, 0.3f, 0.4f};

__device__ __noinline__ int binOf(Range range, float value) {
  int bin = (value - range.low) / (range.high - range.low) * range.bins;
  return max(0, min(range.bins - 1, bin));
}

extern "C" __global__ void histogram(const float4 *in, unsigned *counts, Range range, size_t n) {
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    float4 v = in[i];
    float mix = v.x * weights[i & 3] + expf(v.y) - sqrtf(fabsf(v.z)) + logf(v.w);
    atomicAdd(&counts[binOf(range, mix)], 1);
  }
}

extern "C" __global__ void tiles(const float *a, const float *b, double *c, int n) {
  __shared__ float left[8][8], right[8][8];
  int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * 8 + y, column = blockIdx.x * 8 + x;
  float sum = 0;
  for (int k = 0; k < n; k += 8) {
    left[y][x] = a[row * n + k + x];
    right[y][x] = b[(k + y) * n + column];
    __syncthreads();
    for (int i = 0; i < 8; i++) sum += left[y][i] * right[i][x];
    __syncthreads();
  }
  c[row * n + column] = sum;
}

extern "C" __global__ void mix(const __half *in, unsigned *out, unsigned n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  unsigned hash = __float_as_uint(__half2float(in[i])) % n;
  for (int step = 16; step > 0; step /= 2) {
    hash = (hash << 5 | hash >> 27) ^ __shfl_down_sync(~0u, hash, step) ^ __popc(hash);
  }
  out[i] = hash;
}
