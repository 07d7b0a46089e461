// Kernels check themselves against plain loops. `tally` counts the threads that ran to their end,
// and then holds the last line with a check that failed.
#pragma once

#define CHECK(condition) ((condition) ? 0 : atomicMax(&tally[1], __LINE__))
#define KERNEL(name)                                     \
  static __device__ void name##_body(unsigned* tally);   \
  extern "C" __global__ void name(unsigned* tally) {     \
    name##_body(tally);                                  \
    atomicAdd(&tally[0], 1);                             \
  }                                                      \
  static __device__ void name##_body(unsigned* tally)

// A permutation of 0 to 255.
inline __device__ int sample(int i) { return (i * 77 + 13) % 256; }

inline __device__ int sum_of_samples(int from, int to) {
  int sum = 0;
  for (int i = from; i < to; i++) sum += sample(i);
  return sum;
}
