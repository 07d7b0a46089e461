kernel void pixels(uint width, uint height, global const uchar4* restrict a,
                   global const uchar4* restrict b, global uchar4* restrict out) {
  size_t x = get_global_id(0), y = get_global_id(1);
  if (x >= width || y >= height) return;
  uchar4 p = a[y * width + x], q = b[y * width + x];
  int rest = 255 - p.w;
  out[y * width + x] = (uchar4)((p.x * p.w + q.x * rest) / 255, (p.y * p.w + q.y * rest) / 255,
                                (p.z * p.w + q.z * rest) / 255, max(p.w, q.w));
}
