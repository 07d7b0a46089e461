// The device chooses the sub-group size, so one work-item adds up the sub-groups' sums.
kernel void warpsum(global const int* restrict in, global int* restrict out) {
  local int partial[256];
  size_t t = get_local_id(0), group = get_group_id(0);
  int sum = 0;
  for (int j = 0; j < 8; j++) sum += in[group * 2048 + j * 256 + t];
  sum = sub_group_reduce_add(sum);
  if (get_sub_group_local_id() == 0) partial[get_sub_group_id()] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (t == 0) {
    for (uint j = 1; j < get_num_sub_groups(); j++) sum += partial[j];
    out[group] = sum;
  }
}
