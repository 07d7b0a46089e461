// A sparse matrix in ELLPACK-R form times a vector, in double. The grid's y only repeats the work.
extern "C" __global__ void spmv(int rows, const int* __restrict__ lengths, const int* __restrict__ columns,
                                const double* __restrict__ values, const double* __restrict__ x,
                                double* __restrict__ y) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  double sum = 0;
  int length = lengths[row];
  for (int j = 0; j < length; j++) sum += values[j * rows + row] * x[columns[j * rows + row]];
  y[row] = sum;
}
