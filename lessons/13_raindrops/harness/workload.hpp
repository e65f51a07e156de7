#pragma once

#include "program/device.hpp"
#include "program/workload.hpp"
#include "raindrops.hpp"

inline std::size_t bytes_of(const clinic::sizes& size) { return 2 * size.at("n") * sizeof(float); }

/// A step is one multiplication and three multiply-adds.
inline std::size_t operations_of(const clinic::sizes& size) { return size.at("n") * steps * 4; }

/// Enough waves of threads for the last one not to matter.
inline clinic::sizes timed_sizes(const clinic::device_info& device) {
  return {{"n", std::size_t{16} * device.sm_count * device.threads_per_sm - 3}};
}
