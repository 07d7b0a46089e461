kernel void triad(int n, float s, global const float4* restrict a, global const float4* restrict b,
                  global float4* restrict out) {
  size_t i = get_global_id(0);
  if (i < n) out[i] = a[i] + s * b[i];
}
