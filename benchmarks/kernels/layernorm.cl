float layernormSum(float value, local float* partial) {
  value = sub_group_reduce_add(value);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_sub_group_local_id() == 0) partial[get_sub_group_id()] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  value = 0;
  for (uint group = 0; group < get_num_sub_groups(); group++) value += partial[group];
  return value;
}

__attribute__((intel_reqd_sub_group_size(32)))
kernel void layernorm(int columns, global const float* restrict in, global float* restrict out) {
  local float partial[32];
  int t = get_local_id(0), size = get_local_size(0);
  in += get_group_id(0) * columns;
  out += get_group_id(0) * columns;
  float sum = 0, squares = 0;
  for (int i = t; i < columns; i += size) sum += in[i];
  float mean = layernormSum(sum, partial) / columns;
  for (int i = t; i < columns; i += size) squares += (in[i] - mean) * (in[i] - mean);
  float scale = rsqrt(layernormSum(squares, partial) / columns + 1e-5f);
  for (int i = t; i < columns; i += size) out[i] = (in[i] - mean) * scale;
}
