// Stores the keys and values of new tokens in an attention cache: scales them, rounds them from
// bfloat16 to 8-bit floats, and writes each token's row to the slot that it was given.
#include <cuda_bf16.h>
#include <cuda_fp8.h>

#include <numeric>
#include <vector>

#include "support.cuh"

template <class T, int Count>
struct alignas(Count * sizeof(T)) group {
  T values[Count];
};

template <int Count>
__global__ void store_rows(__nv_fp8_e4m3* __restrict__ cache,
                           const __nv_bfloat16* __restrict__ rows, const int* __restrict__ slots,
                           int width, float scale) {
  const auto* from =
      reinterpret_cast<const group<__nv_bfloat16, Count>*>(rows + blockIdx.x * width);
  auto* to = reinterpret_cast<group<__nv_fp8_e4m3, Count>*>(cache + slots[blockIdx.x] * width);
  for (int i = threadIdx.x; i < width / Count; i += blockDim.x) {
    const auto loaded = from[i];
    group<__nv_fp8_e4m3, Count> made;
    for (int k = 0; k < Count; ++k)
      made.values[k] = __nv_fp8_e4m3(__bfloat162float(loaded.values[k]) * scale);
    to[i] = made;
  }
}

int main(int argc, char** argv) {
  const bool fixed = wants_fixed(argc, argv);
  const int width = 4096, tokens = beyond_l2() / 3 / width, layers = repeats();
  const auto* rows = random_array<__nv_bfloat16>(tokens * width, -4, 4);
  auto* cache = device_array<__nv_fp8_e4m3>(tokens * width);
  auto* slots = device_array<int>(tokens);
  std::vector<int> free_slots(tokens);
  std::iota(free_slots.rbegin(), free_slots.rend(), 0);
  CHECK(cudaMemcpy(slots, free_slots.data(), tokens * sizeof(int), cudaMemcpyHostToDevice));
  const auto kernel = fixed ? store_rows<8> : store_rows<1>;

  const auto start = when_idle();
  for (int layer = 0; layer < layers; ++layer)
    kernel<<<tokens, 256>>>(cache, rows, slots, width, 100);
  print_seconds_since(start);
  print_checksum(reinterpret_cast<unsigned char*>(cache), tokens * width);
}
