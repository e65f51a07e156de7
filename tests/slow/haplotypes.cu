// A scan for natural selection. For each site of a region it sums, over all pairs of haplotypes,
// for how many sites the two have agreed. A haplotype's 32 sites in a region are one word.
#include "support.cuh"

constexpr int haplotypes = 256, partners = 8, sites = 32;

// A thread compares its haplotype with the block's partners.
template <bool Fixed>
__global__ void sum_runs(float* __restrict__ totals, const unsigned* __restrict__ alleles) {
  const int lane = threadIdx.x % 32;
  const unsigned* region = alleles + blockIdx.y * haplotypes;
  float* of_region = totals + blockIdx.y * sites;
  unsigned differs[partners];
  for (int p = 0; p < partners; ++p)
    differs[p] = region[threadIdx.x] ^ region[blockIdx.x * partners + p];
  int runs[partners] = {}, kept = 0;
#pragma unroll
  for (int site = 0; site < sites; ++site) {
    int sum = 0;
    for (int p = 0; p < partners; ++p) {
      runs[p] = (differs[p] & 1u << site) != 0 ? 0 : runs[p] + 1;
      sum += runs[p];
    }
    if constexpr (Fixed) {
      sum = warp_sum(sum);
      if (lane == site) kept = sum;
    } else {
      atomicAdd(&of_region[site], static_cast<float>(sum));
    }
  }
  if constexpr (Fixed) atomicAdd(&of_region[lane], static_cast<float>(kept));
}

int main(int argc, char** argv) {
  const bool fixed = wants_fixed(argc, argv);
  const int regions = sm_count() * growth() / 2, rounds = repeats(12);
  const auto* bytes = random_array<unsigned char>(regions * haplotypes * 4, 0, 256);
  auto* totals = device_array<float>(regions * sites);
  CHECK(cudaMemset(totals, 0, regions * sites * sizeof(float)));
  const auto kernel = fixed ? sum_runs<true> : sum_runs<false>;
  const dim3 grid(haplotypes / partners, regions);

  const auto start = when_idle();
  for (int round = 0; round < rounds; ++round)
    kernel<<<grid, haplotypes>>>(totals, reinterpret_cast<const unsigned*>(bytes));
  print_seconds_since(start);
  print_checksum(totals, regions * sites);
}
