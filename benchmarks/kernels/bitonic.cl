kernel void bitonic(global const uint* restrict in, global uint* restrict out) {
  local uint keys[256];
  size_t t = get_local_id(0), i = get_global_id(0);
  keys[t] = in[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint size = 2; size <= get_local_size(0); size *= 2) {
    for (uint stride = size / 2; stride > 0; stride /= 2) {
      uint partner = t ^ stride;
      if (partner > t) {
        uint a = keys[t], b = keys[partner];
        if ((a > b) == ((t & size) == 0)) keys[t] = b, keys[partner] = a;
      }
      barrier(CLK_LOCAL_MEM_FENCE);
    }
  }
  out[i] = keys[t];
}
