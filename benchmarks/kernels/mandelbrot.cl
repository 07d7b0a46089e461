kernel void mandelbrot(int width, float step, int limit, global int* out) {
  size_t column = get_global_id(0), row = get_global_id(1);
  float cx = fma((float)(int)column, step, -2.0f), cy = fma((float)(int)row, step, -1.25f), x = 0, y = 0;
  int count = 0;
  while (count < limit && fma(x, x, y * y) < 4) {
    float next = fma(x, x, fma(-y, y, cx));
    y = fma(x + x, y, cy);
    x = next;
    count++;
  }
  out[row * width + column] = count;
}
