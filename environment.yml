name: ptxport
channels:
  - conda-forge
dependencies:
  - pocl-cpu=7.1
  - intel-opencl-rt
  - ocl-icd
  - opencl-headers
  - spirv-tools
  - spirv-headers
  - valkey-server
  - bubblewrap
  - cmake
  - cuda-nvcc-impl=13
  - jansson
