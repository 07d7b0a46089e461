// A dot product with unsigned indices, reduced in shared memory. The grid's y only repeats the work.
extern "C" __global__ void inner(unsigned n, const float* __restrict__ a, const float* __restrict__ b,
                                 float* __restrict__ out) {
  __shared__ float sums[256];
  unsigned t = threadIdx.x;
  float sum = 0;
  for (unsigned i = blockIdx.x * 256 + t; i < n; i += gridDim.x * 256) sum += a[i] * b[i];
  sums[t] = sum;
  __syncthreads();
  for (unsigned half = 128; half > 0; half /= 2) {
    if (t < half) sums[t] += sums[t + half];
    __syncthreads();
  }
  if (t == 0) out[blockIdx.x] = sums[0];
}
