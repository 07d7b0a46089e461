kernel void inner(uint n, global const float* restrict a, global const float* restrict b, global float* restrict out) {
  local float sums[256];
  size_t t = get_local_id(0);
  float sum = 0;
  for (size_t i = get_global_id(0); i < n; i += get_global_size(0)) sum += a[i] * b[i];
  sums[t] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (size_t step = 128; step > 0; step /= 2) {
    if (t < step) sums[t] += sums[t + step];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (t == 0) out[get_group_id(0)] = sums[0];
}
