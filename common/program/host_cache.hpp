#pragma once

#include <cstddef>
#include <span>

namespace clinic {

/// Pushes these bytes out of the CPU's caches. A GPU that has to fetch freshly written lines from
/// there can take twice as long in one call as in the next. It does nothing on a CPU without x86's
/// CLFLUSHOPT.
void flush_host_cache(std::span<const std::byte> bytes);

}  // namespace clinic
