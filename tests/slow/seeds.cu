// Cuts DNA reads into seeds. A seed stands for an interval of a genome's index on both strands,
// which each further base narrows by that base's share. When it is narrow enough, a new one begins.
#include "support.cuh"

constexpr int words = 4;  // of 16 bases each
constexpr unsigned genome = 3'000'000'000, rare = 500;

struct interval {
  unsigned forward, reverse, size;
};

struct composition {
  unsigned shares[4];  // in units of 2^-32
};

__device__ void extend(interval (&longer)[4], interval seed, const composition& bases) {
  unsigned before = 0;
  for (int b = 0; b < 4; ++b) {
    const unsigned size = __umulhi(seed.size, bases.shares[b]);
    longer[b] = {seed.forward + before, seed.reverse + seed.size - before - size, size};
    before += size;
  }
}

__device__ interval either(bool first, interval a, interval b) {
  return {first ? a.forward : b.forward, first ? a.reverse : b.reverse, first ? a.size : b.size};
}

template <bool Fixed>
__global__ void cut(unsigned* __restrict__ digests, const unsigned* __restrict__ reads,
                    composition bases) {
  const int read = blockIdx.x * blockDim.x + threadIdx.x, count = gridDim.x * blockDim.x;
  interval seed = {0, 0, genome};
  unsigned digest = 0;
  for (int word = 0; word < words; ++word) {
    const unsigned packed = reads[word * count + read];
    for (int shift = 0; shift < 32; shift += 2) {
      const unsigned base = packed >> shift & 3;
      interval longer[4];
      extend(longer, seed, bases);
      if constexpr (Fixed) {
        const bool odd = (base & 1) != 0;
        seed =
            either(base >= 2, either(odd, longer[3], longer[2]), either(odd, longer[1], longer[0]));
      } else {
        seed = longer[base];
      }
      if (seed.size < rare) {
        digest += seed.forward ^ seed.reverse;
        seed = {0, 0, genome};
      }
    }
  }
  digests[read] = digest;
}

int main(int argc, char** argv) {
  const bool fixed = wants_fixed(argc, argv);
  const int count = 2048 * sm_count() * growth(), rounds = repeats();
  const auto* reads = reinterpret_cast<unsigned*>(random_array<unsigned char>(count * 16, 0, 256));
  auto* digests = device_array<unsigned>(count);
  const composition bases = {{0x4b000000, 0x35000000, 0x34000000, 0x4c000000}};
  const auto kernel = fixed ? cut<true> : cut<false>;

  const auto start = when_idle();
  for (int round = 0; round < rounds; ++round) kernel<<<count / 256, 256>>>(digests, reads, bases);
  print_seconds_since(start);
  print_checksum(digests, count);
}
