kernel void montecarlo(int rounds, global uint* hits) {
  ulong state = (uint)get_global_id(0) * 0x9E3779B97F4A7C15ul + 1;
  uint inside = 0;
  for (int round = 0; round < rounds; round++) {
    state = state * 6364136223846793005ul + 1442695040888963407ul;
    uint x = (uint)(state >> 49), y = (uint)(state >> 34) & 0x7fff;
    inside += x * x + y * y < 1u << 30;
  }
  atomic_max(hits + get_group_id(0), inside);
}
