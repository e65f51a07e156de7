#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <span>

#include "stock.hpp"

/// Both arrays are in device memory, and have an element for each scenario.
struct warehouse {
  const float* luck;
  unsigned* first_empty;
  std::size_t scenarios;  ///< may be 0
  cudaStream_t stream;    ///< its own, from cudaStreamCreate
};

/// Sets each `first_empty` to the `hour_when_empty` of its `luck`. It need not wait for the GPU.
void simulate(std::span<const warehouse> warehouses);
