kernel void spmv(int rows, global const int* restrict lengths, global const int* restrict columns,
                 global const double* restrict values, global const double* restrict x,
                 global double* restrict y) {
  size_t row = get_global_id(0);
  if (row >= rows) return;
  double sum = 0;
  int length = lengths[row];
  for (size_t j = 0; j < length; j++) sum += values[j * rows + row] * x[columns[j * rows + row]];
  y[row] = sum;
}
