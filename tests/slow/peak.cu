// Finds the place of the largest value in one long row of scores, which are not negative. Of equal
// values the last one wins.
#include "support.cuh"

using ranked = unsigned long long;  // a score's bits above its place

__device__ ranked warp_max(ranked value) {
  for (int distance = 16; distance > 0; distance /= 2)
    value = max(value, __shfl_xor_sync(0xffffffff, value, distance));
  return value;
}

__global__ void find_peak(ranked* peak, const packet<float>* __restrict__ scores, int packets) {
  __shared__ ranked of_warp[32];
  float best = 0;
  unsigned place = 0;
  for (int i = blockIdx.x * 1024 + threadIdx.x; i < packets; i += gridDim.x * 1024) {
    const packet<float> loaded = scores[i];
    for (int k = 0; k < 4; ++k) {
      if (loaded.values[k] >= best) place = 4 * i + k;
      best = fmaxf(best, loaded.values[k]);
    }
  }
  const ranked found = warp_max(static_cast<ranked>(__float_as_uint(best)) << 32 | place);
  if (threadIdx.x % 32 == 0) of_warp[threadIdx.x / 32] = found;
  __syncthreads();
  if (threadIdx.x >= 32) return;
  const ranked of_block = warp_max(of_warp[threadIdx.x]);
  if (threadIdx.x == 0) atomicMax(peak, of_block);
}

int main(int argc, char** argv) {
  const bool fixed = wants_fixed(argc, argv);
  const int packets = beyond_l2() / 16, rounds = repeats(20);
  const auto* scores = reinterpret_cast<packet<float>*>(random_array<float>(packets * 4, 0, 1));
  auto* peaks = device_array<ranked>(rounds);
  CHECK(cudaMemset(peaks, 0, rounds * sizeof(ranked)));
  const int blocks = fixed ? 2 * sm_count() : 1;

  const auto start = when_idle();
  for (int round = 0; round < rounds; ++round)
    find_peak<<<blocks, 1024>>>(peaks + round, scores, packets);
  print_seconds_since(start);
  print_checksum(reinterpret_cast<unsigned*>(peaks), rounds, 2);
}
