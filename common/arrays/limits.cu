#include "arrays/limits.hpp"
#include "clinic/launch.hpp"
#include "trace/multiply_and_add.cuh"

namespace clinic {
namespace {

constexpr unsigned threads = 256;

// No input is negative, but the compiler cannot know that, and so it must keep the loads.
__global__ void read_once(const float4* values, std::size_t count, float* never_written) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= count) return;
  const float4 four = values[i];
  if (four.x + four.y + four.z + four.w < 0) *never_written = 0;
}

}  // namespace

void copy_job(array_job& job, const sizes& size) {
  const std::size_t n = size.at("bytes") / (2 * sizeof(float));
  const float* from = job.input("the source", n);
  float* to = job.output("the copy", n);
  job.calls([=] { CUDA_CHECK(cudaMemcpy(to, from, n * sizeof(float), cudaMemcpyDefault)); });
}

void read_job(array_job& job, const sizes& size) {
  const std::size_t count = size.at("bytes") / sizeof(float4);
  const auto* values = reinterpret_cast<const float4*>(job.input("the source", 4 * count));
  float* unused = job.scratch("the result", 1);
  job.calls([=] { read_once<<<blocks_for(count, threads), threads>>>(values, count, unused); });
}

void multiply_add_job(array_job& job, const sizes& size) {
  const unsigned blocks = blocks_for(size.at("operations") / multiply_adds_per_thread, threads);
  float* unused = job.scratch("the result", 1);
  job.calls([=] { multiply_and_add<<<blocks, threads>>>(unused, 0.5F); });
}

}  // namespace clinic
