// Quantizes a batch of feature maps from half precision to 8 bits, with a scale for each channel.
// The layout is image, channel, pixel, and the sizes are known only at run time.
#include <cuda_fp16.h>

#include "support.cuh"

// From 2 up, for numbers below 2^31.
struct extent {
  unsigned value, multiplier, shift = 0;
  explicit extent(unsigned size) : value(size) {
    while (2u << shift < size) ++shift;
    multiplier = ((1ull << (32 + shift)) + size - 1) / size;
  }
};

__device__ unsigned operator/(unsigned n, extent by) {
  return __umulhi(n, by.multiplier) >> by.shift;
}
__device__ unsigned operator%(unsigned n, extent by) { return n - n / by * by.value; }

struct alignas(8) levels {
  signed char values[8];
};

template <class Size>
__global__ void quantize(levels* __restrict__ out, const packet<__half>* __restrict__ maps,
                         const float* __restrict__ scales, Size channels, Size pixels) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  const packet<__half> loaded = maps[i];
  levels made;
#pragma unroll
  for (int k = 0; k < 8; ++k) {
    const float scale = scales[(8 * i + k) / pixels % channels];
    made.values[k] =
        __float2int_rn(fminf(fmaxf(__half2float(loaded.values[k]) * scale, -127), 127));
  }
  out[i] = made;
}

int main(int argc, char** argv) {
  const bool fixed = wants_fixed(argc, argv);
  const size_t channels = 384, pixels = 14 * 14;
  const size_t images = beyond_l2() / 3 / (channels * pixels) / 4 * 4;
  const int count = images * channels * pixels, blocks = count / 8 / 256, rounds = repeats();
  const auto* maps = reinterpret_cast<packet<__half>*>(random_array<__half>(count, -4, 4));
  const auto* scales = random_array<float>(channels, 20, 40);
  auto* out = device_array<levels>(count / 8);

  const auto start = when_idle();
  for (int round = 0; round < rounds; ++round) {
    if (fixed)
      quantize<<<blocks, 256>>>(out, maps, scales, extent(channels), extent(pixels));
    else
      quantize<<<blocks, 256>>>(out, maps, scales, channels, pixels);
  }
  print_seconds_since(start);
  print_checksum(reinterpret_cast<signed char*>(out), count);
}
