#pragma once

#include <cstddef>

/// Sets `out[column * rows + row]` to `in[row * columns + column]`. Both are in device memory.
/// Each side may be anything from 0 to 100,000.
void transpose(const float* in, float* out, std::size_t rows, std::size_t columns);
