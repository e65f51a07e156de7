#pragma once

#include "program/device.hpp"
#include "program/workload.hpp"

inline std::size_t scenarios_in_all(const clinic::sizes& size) {
  return size.at("warehouses") * size.at("scenarios");
}

inline std::size_t bytes_of(const clinic::sizes& size) {
  return scenarios_in_all(size) * (sizeof(float) + sizeof(unsigned));
}

/// Each warehouse has a block for an eighth of the SMs, so that all fit the GPU side by side.
inline clinic::sizes timed_sizes(const clinic::device_info& device) {
  const std::size_t blocks = std::max(1, device.sm_count / 8);
  return {{"warehouses", 8}, {"scenarios", 256 * blocks - 3}};
}
