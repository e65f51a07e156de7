#pragma once

#include "best_scores.hpp"
#include "program/device.hpp"
#include "program/workload.hpp"

inline std::size_t bytes_of(const clinic::sizes& size) {
  return size.at("queries") * (size.at("documents") + kept) * sizeof(float);
}

/// Many waves of blocks, and a multiple of 32 queries, so that each warp's read is aligned.
inline clinic::sizes timed_sizes(const clinic::device_info& device) {
  const std::size_t warp_bytes = bytes_of({{"queries", 32}, {"documents", 128}});
  return {{"queries", clinic::bytes_beyond_l2(device, 32) / warp_bytes * 32}, {"documents", 128}};
}
