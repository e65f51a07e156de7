#include <cub/device/device_reduce.cuh>

#include "one_reduction.hpp"

void one_reduction_job(clinic::array_job& job, const clinic::sizes& size) {
  const std::size_t n = size.at("n");
  const float* readings = job.input("`millimetres`", n);
  auto* total = reinterpret_cast<double*>(job.scratch("the total", 2));
  std::size_t bytes = 0;
  CUDA_CHECK(cub::DeviceReduce::Sum(nullptr, bytes, readings, total, n));
  float* scratch = job.scratch("CUB's working space", bytes / sizeof(float) + 1);
  job.calls_for_result([=]() mutable {
    double result = 0;
    CUDA_CHECK(cub::DeviceReduce::Sum(scratch, bytes, readings, total, n));
    CUDA_CHECK(cudaMemcpy(&result, total, sizeof result, cudaMemcpyDeviceToHost));
    return result;
  });
}
