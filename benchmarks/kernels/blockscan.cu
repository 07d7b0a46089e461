// An inclusive prefix sum within each block of 256, double-buffered. The grid's y only repeats the work.
extern "C" __global__ void blockscan(const unsigned* __restrict__ in, unsigned* __restrict__ out) {
  __shared__ unsigned sums[2][256];
  int t = threadIdx.x, i = blockIdx.x * blockDim.x + t, side = 0;
  sums[0][t] = in[i];
  __syncthreads();
  for (int step = 1; step < blockDim.x; step *= 2) {
    unsigned sum = sums[side][t];
    if (t >= step) sum += sums[side][t - step];
    side ^= 1;
    sums[side][t] = sum;
    __syncthreads();
  }
  out[i] = sums[side][t];
}
