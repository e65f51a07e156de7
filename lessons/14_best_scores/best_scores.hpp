#pragma once

#include <cstddef>

constexpr int kept = 8;

/// Fills the places that are left over when there are few documents. No real score is negative.
constexpr float no_score = -1;

/// Reads `scores[document * queries + query]`, and sets `top[rank * queries + query]` to the
/// query's `kept` highest scores, the highest first. Both are in device memory, and either count
/// may be 0.
void find_best(const float* scores, float* top, std::size_t queries, std::size_t documents);
