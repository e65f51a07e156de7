#pragma once

#include "program/device.hpp"
#include "program/workload.hpp"

inline std::size_t bytes_of(const clinic::sizes& size) { return size.at("n") * sizeof(float); }

/// The exposure at which the picture fills the lowest "levels" of the 256 bins.
inline float exposure_of(const clinic::sizes& size) {
  return static_cast<float>(size.at("levels")) / 256;
}

/// No larger, since the oracle counts every pixel of every timed call.
inline clinic::sizes timed_sizes(const clinic::device_info& device) {
  return {{"n", clinic::bytes_beyond_l2(device, 4) / sizeof(float) - 3}, {"levels", 256}};
}
