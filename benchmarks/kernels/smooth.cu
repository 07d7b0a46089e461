// A trailing sum of 8 within each block, in which threads past the end return before the barrier.
// The grid's y only repeats the work.
extern "C" __global__ void smooth(int n, const float* __restrict__ in, float* __restrict__ out) {
  __shared__ float window[256];
  int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
  if (i >= n) return;
  window[t] = in[i];
  __syncthreads();
  float sum = 0;
  for (int j = 0; j < 8; j++)
    if (t >= j) sum += window[t - j];
  out[i] = sum;
}
