// A loop whose length differs between neighbours. Explicit fmaf makes the counts exactly the twin's.
extern "C" __global__ void mandelbrot(int width, float step, int limit, int* out) {
  int column = blockIdx.x * blockDim.x + threadIdx.x;
  int row = blockIdx.y * blockDim.y + threadIdx.y;
  float cx = fmaf(column, step, -2.0f), cy = fmaf(row, step, -1.25f), x = 0, y = 0;
  int count = 0;
  while (count < limit && fmaf(x, x, y * y) < 4) {
    float next = fmaf(x, x, fmaf(-y, y, cx));
    y = fmaf(x + x, y, cy);
    x = next;
    count++;
  }
  out[row * width + column] = count;
}
