#pragma once

#include "arrays/array_job.hpp"

/// CUB's sum, with its working space allocated beforehand.
void one_reduction_job(clinic::array_job& job, const clinic::sizes& size);
