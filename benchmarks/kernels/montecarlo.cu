// Counts random points in a circle, and adds up the counts with an atomic.
extern "C" __global__ void montecarlo(int rounds, unsigned* hits) {
  unsigned long long state = (blockIdx.x * blockDim.x + threadIdx.x) * 0x9E3779B97F4A7C15ull + 1;
  unsigned inside = 0;
  for (int round = 0; round < rounds; round++) {
    state = state * 6364136223846793005ull + 1442695040888963407ull;
    unsigned x = (unsigned)(state >> 49), y = (unsigned)(state >> 34) & 0x7fff;
    inside += x * x + y * y < 1u << 30;
  }
  atomicMax(hits + blockIdx.x, inside);
}
