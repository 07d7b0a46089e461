// A 5 x 5 blur with its weights in constant memory. The grid's z only repeats the work.
__constant__ float convolveWeights[25] = {
    1, 4, 6, 4, 1,
    4, 16, 24, 16, 4,
    6, 24, 36, 24, 6,
    4, 16, 24, 16, 4,
    1, 4, 6, 4, 1};

extern "C" __global__ void convolve(int width, int height, const float* __restrict__ in, float* __restrict__ out) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width - 4 || y >= height - 4) return;
  float sum = 0;
  for (int row = 0; row < 5; row++)
    for (int column = 0; column < 5; column++)
      sum += convolveWeights[row * 5 + column] * in[(y + row) * width + x + column];
  out[y * width + x] = sum * (1.0f / 256);
}
