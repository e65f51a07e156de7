#pragma once

#include "arrays/array_job.hpp"

namespace clinic {

/// Jobs that do the least that can be done, for a lesson's benchmark to compare with. Each takes
/// the size "bytes", but for `multiply_add_job`, which takes "operations".
/// @{
void copy_job(array_job& job, const sizes& size);  ///< reads half of the bytes, and writes half
void read_job(array_job& job, const sizes& size);
void multiply_add_job(array_job& job, const sizes& size);
/// @}

}  // namespace clinic
