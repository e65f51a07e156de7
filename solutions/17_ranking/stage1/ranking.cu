#include <thrust/execution_policy.h>
#include <thrust/functional.h>
#include <thrust/sort.h>

#include "ranking.hpp"

void rank_scores(float* scores, std::size_t n, clinic::lent_memory& scratch) {
  thrust::sort(thrust::cuda::par(scratch), scores, scores + n, thrust::greater<float>());
}
