#pragma once

#include <cstddef>

/// Sets each element of `totals` to the sum of its row of `sales`, up to and including that day.
/// Both are in device memory, with a row of 1 to 32 `days` for each product. `products` may be 0.
void running_totals(const float* sales, float* totals, std::size_t products, unsigned days);
