// Every work-item must reach an OpenCL barrier, so the early return becomes two guards.
kernel void smooth(int n, global const float* restrict in, global float* restrict out) {
  local float window[256];
  size_t t = get_local_id(0), i = get_global_id(0);
  if (i < n) window[t] = in[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (i >= n) return;
  float sum = 0;
  for (int j = 0; j < 8; j++)
    if (t >= j) sum += window[t - j];
  out[i] = sum;
}
