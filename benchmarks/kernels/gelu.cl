kernel void gelu(uint n, global const float* restrict in, global float* restrict out) {
  for (size_t i = get_global_id(0); i < n; i += get_global_size(0)) {
    float x = in[i];
    float gate = 1 / (1 + exp(-x));
    out[i] = gate * 0.5f * x * (1 + tanh(0.7978846f * (x + 0.044715f * x * x * x)));
  }
}
