name: ptxport
channels:
  - conda-forge
dependencies:
  - openjdk=25
  - maven=3.9
  - pocl-cpu=7.1
  - intel-opencl-rt
  - ocl-icd
  - opencl-headers
  - spirv-tools
  - spirv-headers
  - valkey-server
  - bubblewrap
  - nodejs
  - cmake
  - cuda-nvcc-impl=13
  - jansson
