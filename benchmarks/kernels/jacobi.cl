kernel void jacobi(int n, global const double* restrict in, global double* restrict out) {
  size_t x = get_global_id(0), y = get_global_id(1);
  if (x < 1 || y < 1 || x >= n - 1 || y >= n - 1) return;
  for (size_t z = 1; z < n - 1; z++) {
    size_t i = (z * n + y) * n + x;
    out[i] = (in[i - 1] + in[i + 1] + in[i - n] + in[i + n] + in[i - n * n] + in[i + n * n]) * 0.125;
  }
}
