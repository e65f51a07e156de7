#pragma once

#include "program/device.hpp"
#include "program/workload.hpp"

inline std::size_t input_bytes(const clinic::sizes& size) {
  return 3 * size.at("n") * sizeof(float);
}

/// With the working space.
inline std::size_t bytes_of(const clinic::sizes& size) { return input_bytes(size) / 3 * 5; }

/// Large beside a reduction's fixed costs. A multiple of 64 aligns both halves of `scratch`.
inline clinic::sizes timed_sizes(const clinic::device_info& device) {
  return {{"n", clinic::bytes_beyond_l2(device, 32) / bytes_of({{"n", 64}}) * 64}};
}
