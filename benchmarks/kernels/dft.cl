kernel void dft(int n, global const float* restrict in, global float* restrict out) {
  int k = get_global_id(0);
  float re = 0, im = 0;
  for (int j = 0; j < n; j++) {
    float angle = -6.2831853f * ((j * k) & (n - 1)) / n;
    re += in[j] * cos(angle);
    im += in[j] * sin(angle);
  }
  out[get_global_id(0)] = sqrt(re * re + im * im);
}
