// A vector update in float4. The grid's y only repeats the work.
extern "C" __global__ void triad(int n, float s, const float4* __restrict__ a, const float4* __restrict__ b,
                                 float4* __restrict__ out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float4 p = a[i], q = b[i];
  out[i] = make_float4(p.x + s * q.x, p.y + s * q.y, p.z + s * q.z, p.w + s * q.w);
}
