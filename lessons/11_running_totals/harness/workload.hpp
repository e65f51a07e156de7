#pragma once

#include "program/device.hpp"
#include "program/workload.hpp"

inline std::size_t bytes_of(const clinic::sizes& size) {
  return 2 * size.at("products") * size.at("days") * sizeof(float);
}

inline clinic::sizes timed_sizes(const clinic::device_info& device) {
  const std::size_t row_bytes = bytes_of({{"products", 1}, {"days", 32}});
  return {{"products", clinic::bytes_beyond_l2(device, 10) / row_bytes - 3}, {"days", 32}};
}
