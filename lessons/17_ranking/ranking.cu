#include <thrust/execution_policy.h>
#include <thrust/sort.h>

#include "ranking.hpp"

struct higher_first {
  __host__ __device__ bool operator()(float a, float b) const { return a > b; }
};

void rank_scores(float* scores, std::size_t n, clinic::lent_memory& scratch) {
  thrust::sort(thrust::cuda::par(scratch), scores, scores + n, higher_first());
}
