constant float convolveWeights[25] = {
    1, 4, 6, 4, 1,
    4, 16, 24, 16, 4,
    6, 24, 36, 24, 6,
    4, 16, 24, 16, 4,
    1, 4, 6, 4, 1};

kernel void convolve(int width, int height, global const float* restrict in, global float* restrict out) {
  size_t x = get_global_id(0), y = get_global_id(1);
  if (x >= width - 4 || y >= height - 4) return;
  float sum = 0;
  for (int row = 0; row < 5; row++)
    for (int column = 0; column < 5; column++)
      sum += convolveWeights[row * 5 + column] * in[(y + row) * width + x + column];
  out[y * width + x] = sum * (1.0f / 256);
}
