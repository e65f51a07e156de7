#pragma once

/// The sum of `n` readings in device memory, added in double precision. `n` may be 0.
double total_rainfall(const float* millimetres, int n);
