// A direct Fourier transform, with sinf and cosf. The grid's y only repeats the work.
extern "C" __global__ void dft(int n, const float* __restrict__ in, float* __restrict__ out) {
  int k = blockIdx.x * blockDim.x + threadIdx.x;
  float re = 0, im = 0;
  for (int j = 0; j < n; j++) {
    float angle = -6.2831853f * ((j * k) & (n - 1)) / n;
    re += in[j] * cosf(angle);
    im += in[j] * sinf(angle);
  }
  out[k] = sqrtf(re * re + im * im);
}
