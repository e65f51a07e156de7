#include "clinic/launch.hpp"
#include "histogram.hpp"

constexpr int threads = 512;

__global__ void count_kernel(const float* pixels, std::size_t n, float exposure, unsigned* counts) {
  __shared__ unsigned ours[bins];
  if (threadIdx.x < bins) ours[threadIdx.x] = 0;
  __syncthreads();

  // Four pixels at a time, so that few threads keep the memory busy.
  const std::size_t first = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  for (std::size_t i = first; i < n / 4; i += std::size_t{gridDim.x} * blockDim.x) {
    const float4 four = reinterpret_cast<const float4*>(pixels)[i];
    for (const float pixel : {four.x, four.y, four.z, four.w})
      atomicAdd(&ours[bin_of(pixel, exposure)], 1U);
  }
  if (first < n % 4) atomicAdd(&ours[bin_of(pixels[n - 1 - first], exposure)], 1U);
  __syncthreads();

  if (threadIdx.x < bins) atomicAdd(&counts[threadIdx.x], ours[threadIdx.x]);
}

void count_levels(const float* pixels, std::size_t n, float exposure, unsigned* counts) {
  CUDA_CHECK(cudaMemsetAsync(counts, 0, bins * sizeof(unsigned)));
  if (n == 0) return;
  const int blocks = clinic::device_attribute(cudaDevAttrMultiProcessorCount) *
                     (clinic::device_attribute(cudaDevAttrMaxThreadsPerMultiProcessor) / threads);
  count_kernel<<<blocks, threads>>>(pixels, n, exposure, counts);
  CUDA_CHECK(cudaGetLastError());
}
