kernel void transpose(int n, global const float* restrict in, global float* restrict out) {
  local float tile[32][33];
  size_t tx = get_local_id(0), ty = get_local_id(1);
  size_t x = get_group_id(0) * 32 + tx;
  size_t y = get_group_id(1) * 32 + ty;
  for (int j = 0; j < 32; j += 8) tile[ty + j][tx] = in[(y + j) * n + x];
  barrier(CLK_LOCAL_MEM_FENCE);
  x = get_group_id(1) * 32 + tx;
  y = get_group_id(0) * 32 + ty;
  for (int j = 0; j < 32; j += 8) out[(y + j) * n + x] = tile[tx][ty + j];
}
