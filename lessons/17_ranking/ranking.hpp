#pragma once

#include <cstddef>

#include "clinic/lent_memory.hpp"

/// Sorts `n` scores in device memory, the highest first. `n` may be 0. `scratch` has room for twice
/// the scores, and a megabyte more.
void rank_scores(float* scores, std::size_t n, clinic::lent_memory& scratch);
