#pragma once

#include <cstddef>

#include "clinic/lent_memory.hpp"

/// All four arrays are in device memory.
struct fit_data {
  const float* model;
  const float* measured;
  const float* weights;
  float* scratch;    ///< room for `2 * n` floats, yours to use
  std::ptrdiff_t n;  ///< may be 0
};

/// The sum of weight * (model - measured) * (model - measured), added in double precision.
/// `spare` has a megabyte, for Thrust's own working space.
double fitting_error(const fit_data& fit, clinic::lent_memory& spare);
