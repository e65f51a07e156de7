// The normalizations of a transformer's layers: divides each token's row by its root mean square,
// and multiplies it by the layer's gains. A warp takes a row.
#include "support.cuh"

constexpr int steps = 8, quads = 32 * steps;  // a row is 1024 floats

__global__ void normalize(float4* __restrict__ rows, const float4* __restrict__ gains) {
  const int lane = threadIdx.x % 32;
  float4* row = rows + (blockIdx.x * blockDim.x + threadIdx.x) / 32 * quads;
  float4 held[steps];
  float squares = 0;
#pragma unroll
  for (int step = 0; step < steps; ++step) {
    const float4 x = held[step] = row[32 * step + lane];
    squares += x.x * x.x + x.y * x.y + x.z * x.z + x.w * x.w;
  }
  const float r = rsqrtf(warp_sum(squares) / (4 * quads) + 1e-6f);
#pragma unroll
  for (int step = 0; step < steps; ++step) {
    const float4 x = held[step], g = gains[32 * step + lane];
    row[32 * step + lane] = {x.x * r * g.x, x.y * r * g.y, x.z * r * g.z, x.w * r * g.w};
  }
}

int main(int argc, char** argv) {
  const bool fixed = wants_fixed(argc, argv);
  const int tokens = 128 * sm_count(), layers = 4;
  auto* values = random_array<float>(tokens * quads * 4, -1, 1);
  auto* rows = reinterpret_cast<float4*>(values);
  const auto* gains =
      reinterpret_cast<float4*>(random_array<float>(layers * quads * 4, 0.5f, 1.5f));

  const auto start = when_idle();
  for (int layer = 0; layer < layers; ++layer) {
    if (fixed) {
      normalize<<<tokens / 4, 128>>>(rows, gains + layer * quads);
    } else {
      for (int token = 0; token < tokens; ++token)
        normalize<<<1, 32>>>(rows + token * quads, gains + layer * quads);
    }
  }
  print_seconds_since(start);
  print_checksum(values, tokens * quads * 4);
}
