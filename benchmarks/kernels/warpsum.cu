// Sums each block's 2048 values with warp shuffles. The grid's y only repeats the work.
static __device__ int sumOfWarp(int value) {
  for (int distance = 16; distance > 0; distance /= 2) value += __shfl_down_sync(~0u, value, distance);
  return value;
}

extern "C" __global__ void warpsum(const int* __restrict__ in, int* __restrict__ out) {
  __shared__ int partial[8];
  int t = threadIdx.x, sum = 0;
  for (int j = 0; j < 8; j++) sum += in[blockIdx.x * 2048 + j * 256 + t];
  sum = sumOfWarp(sum);
  if (t % 32 == 0) partial[t / 32] = sum;
  __syncthreads();
  if (t < 32) {
    sum = sumOfWarp(t < 8 ? partial[t] : 0);
    if (t == 0) out[blockIdx.x] = sum;
  }
}
