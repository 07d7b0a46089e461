// Two activations from the maths library, in a grid-stride loop. The grid's y only repeats the work.
extern "C" __global__ void gelu(unsigned n, const float* __restrict__ in, float* __restrict__ out) {
  for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    float x = in[i];
    float gate = 1 / (1 + expf(-x));
    out[i] = gate * 0.5f * x * (1 + tanhf(0.7978846f * (x + 0.044715f * x * x * x)));
  }
}
