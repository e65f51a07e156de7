#pragma once

#include <cstddef>

#include "clinic/portable.hpp"

constexpr unsigned bins = 256;

/// Pixels are in [0, 1), and `exposure` is in [0, 1].
CLINIC_HOST_DEVICE inline unsigned bin_of(float pixel, float exposure) {
  return static_cast<unsigned>(pixel * exposure * bins);
}

/// Sets each of the `bins` counts to the number of pixels in that bin. Both arrays are in device
/// memory, and aligned as cudaMalloc leaves them. `n` may be 0.
void count_levels(const float* pixels, std::size_t n, float exposure, unsigned* counts);
