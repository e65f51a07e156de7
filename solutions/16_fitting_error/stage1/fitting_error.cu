#include <thrust/execution_policy.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/reduce.h>
#include <thrust/transform.h>
#include <thrust/zip_function.h>

#include "fitting_error.hpp"

struct weighted_square {
  __host__ __device__ float operator()(float model, float measured, float weight) const {
    const float difference = model - measured;
    return difference * difference * weight;
  }
};

double fitting_error(const fit_data& fit, clinic::lent_memory& spare) {
  const auto gpu = thrust::cuda::par(spare);
  const std::ptrdiff_t n = fit.n;
  const auto points = thrust::make_zip_iterator(fit.model, fit.measured, fit.weights);
  float* terms = fit.scratch;
  thrust::transform(gpu, points, points + n, terms, thrust::make_zip_function(weighted_square()));
  return thrust::reduce(gpu, terms, terms + n, 0.0);
}
