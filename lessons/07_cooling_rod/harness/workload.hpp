#pragma once

#include "program/device.hpp"
#include "program/workload.hpp"

inline std::size_t bytes_of(const clinic::sizes& size) {
  return 3 * size.at("cells") * sizeof(float);
}

inline clinic::sizes timed_sizes(const clinic::device_info& /*device*/) {
  return {{"cells", 1000}, {"steps", 1000}};
}
