#pragma once

#include "explain/rules.hpp"

namespace clinic {

/// Work that is handed to the GPU in pieces that are too small, or that must take turns.
std::vector<cause> call_causes(const trace& run);

}  // namespace clinic
