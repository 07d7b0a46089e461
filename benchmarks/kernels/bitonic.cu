// Sorts each block's 256 keys in shared memory. The grid's y only repeats the work.
extern "C" __global__ void bitonic(const unsigned* __restrict__ in, unsigned* __restrict__ out) {
  __shared__ unsigned keys[256];
  unsigned t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
  keys[t] = in[i];
  __syncthreads();
  for (unsigned size = 2; size <= blockDim.x; size *= 2) {
    for (unsigned stride = size / 2; stride > 0; stride /= 2) {
      unsigned partner = t ^ stride;
      if (partner > t) {
        unsigned a = keys[t], b = keys[partner];
        if ((a > b) == ((t & size) == 0)) keys[t] = b, keys[partner] = a;
      }
      __syncthreads();
    }
  }
  out[i] = keys[t];
}
