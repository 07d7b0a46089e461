kernel void blockscan(global const uint* restrict in, global uint* restrict out) {
  local uint sums[2][256];
  size_t t = get_local_id(0), i = get_global_id(0);
  int side = 0;
  sums[0][t] = in[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (size_t step = 1; step < get_local_size(0); step *= 2) {
    uint sum = sums[side][t];
    if (t >= step) sum += sums[side][t - step];
    side ^= 1;
    sums[side][t] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[i] = sums[side][t];
}
