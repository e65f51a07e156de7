#pragma once

#include "program/device.hpp"
#include "program/workload.hpp"

inline std::size_t bytes_of(const clinic::sizes& size) {
  return 2 * size.at("rows") * size.at("columns") * sizeof(float);
}

/// Too large for L2, and with the rows of both tables aligned as an allocation is.
inline clinic::sizes timed_sizes(const clinic::device_info& device) {
  const std::size_t rows =
      clinic::bytes_beyond_l2(device, 10) / bytes_of({{"rows", 1}, {"columns", 4096}});
  return {{"rows", rows / 64 * 64}, {"columns", 4096}};
}
