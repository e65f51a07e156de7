#pragma once

#include "arrays/array_job.hpp"

/// CUB's histogram at full exposure, with its working space allocated beforehand.
void cub_histogram_job(clinic::array_job& job, const clinic::sizes& size);
