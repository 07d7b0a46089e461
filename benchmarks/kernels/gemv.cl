__attribute__((intel_reqd_sub_group_size(32)))
kernel void gemv(int rows, int columns, global const float* restrict a,
                 global const float* restrict x, global float* restrict y) {
  int row = get_group_id(0) * get_num_sub_groups() + get_sub_group_id(), lane = get_sub_group_local_id();
  float sum = 0;
  if (row < rows)
    for (int i = lane; i < columns; i += 32) sum += a[row * columns + i] * x[i];
  sum = sub_group_reduce_add(sum);
  if (row < rows && lane == 0) y[row] = sum;
}
