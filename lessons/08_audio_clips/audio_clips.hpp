#pragma once

#include <cstddef>

#include "clinic/portable.hpp"

/// One sample after one pass of the filter.
CLINIC_HOST_DEVICE inline float smoothed(const float* samples, std::size_t i, std::size_t n) {
  return 0.25F * (samples[i > 0 ? i - 1 : i] + samples[i + 1 < n ? i + 1 : i]) + 0.5F * samples[i];
}

/// Runs the filter twice over a clip of `n` samples in device memory. `n` may be anything, and
/// differs from call to call. The work goes to the default stream, and need not be waited for.
void soften(const float* in, float* out, std::size_t n);
