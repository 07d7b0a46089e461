// Blends two images of four-byte pixels, with unsigned indices. The grid's z only repeats the work.
extern "C" __global__ void pixels(unsigned width, unsigned height, const uchar4* __restrict__ a,
                                  const uchar4* __restrict__ b, uchar4* __restrict__ out) {
  unsigned x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  uchar4 p = a[y * width + x], q = b[y * width + x];
  int rest = 255 - p.w;
  out[y * width + x] = make_uchar4((p.x * p.w + q.x * rest) / 255, (p.y * p.w + q.y * rest) / 255,
                                   (p.z * p.w + q.z * rest) / 255, max(p.w, q.w));
}
