#pragma once

#include "program/device.hpp"
#include "program/workload.hpp"

inline std::size_t bytes_of(const clinic::sizes& size) { return size.at("n") * sizeof(float); }

/// The same on every GPU: the starter's time depends on the host.
inline clinic::sizes timed_sizes(const clinic::device_info& /*device*/) { return {{"n", 4099}}; }
