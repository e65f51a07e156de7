#include <cub/device/device_histogram.cuh>

#include "cub_histogram.hpp"
#include "histogram.hpp"

void cub_histogram_job(clinic::array_job& job, const clinic::sizes& size) {
  const int n = static_cast<int>(size.at("n"));
  const float* pixels = job.input("`pixels`", n);
  auto* counts = job.output<unsigned>("`counts`", bins);
  const auto count = [=](void* scratch, std::size_t bytes) {
    CUDA_CHECK(cub::DeviceHistogram::HistogramEven(scratch, bytes, pixels, counts, int{bins + 1},
                                                   0.0F, 1.0F, n));
    return bytes;
  };
  const std::size_t bytes = count(nullptr, 0);
  float* scratch = job.scratch("CUB's working space", bytes / sizeof(float) + 1);
  job.calls([=] { count(scratch, bytes); });
}
