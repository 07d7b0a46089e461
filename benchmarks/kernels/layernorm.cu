// Normalises rows of 1024 values, a block to a row. The grid's y only repeats the work.
static __device__ float sumOfBlock(float value, float* partial) {
  for (int other = 16; other > 0; other /= 2) value += __shfl_xor_sync(~0u, value, other);
  __syncthreads();
  if (threadIdx.x % 32 == 0) partial[threadIdx.x / 32] = value;
  __syncthreads();
  value = 0;
  for (int warp = 0; warp < blockDim.x / 32; warp++) value += partial[warp];
  return value;
}

extern "C" __global__ void layernorm(int columns, const float* __restrict__ in, float* __restrict__ out) {
  __shared__ float partial[32];
  in += blockIdx.x * columns;
  out += blockIdx.x * columns;
  float sum = 0, squares = 0;
  for (int i = threadIdx.x; i < columns; i += blockDim.x) sum += in[i];
  float mean = sumOfBlock(sum, partial) / columns;
  for (int i = threadIdx.x; i < columns; i += blockDim.x) squares += (in[i] - mean) * (in[i] - mean);
  float scale = rsqrtf(sumOfBlock(squares, partial) / columns + 1e-5f);
  for (int i = threadIdx.x; i < columns; i += blockDim.x) out[i] = (in[i] - mean) * scale;
}
