#pragma once

#include <numeric>

#include "arrays/inputs.hpp"
#include "harness/workload.hpp"
#include "judge/in_parallel.hpp"
#include "judge/task.hpp"

inline double sum_of_terms(std::uint64_t seed, std::size_t begin, std::size_t end) {
  double sum = 0;
  for (std::size_t i = begin; i < end; ++i) {
    const double difference = clinic::input_value(seed, i, 0) - clinic::input_value(seed, i, 1);
    sum += difference * difference * clinic::input_value(seed, i, 2);
  }
  return sum;
}

inline clinic::task error_of(const clinic::sizes& size) {
  return {.work = {"error", size},
          .outputs = 1,
          .expected = clinic::one_by_one([n = size.at("n")](std::uint64_t seed, std::size_t) {
            const auto sums = clinic::in_slices(n, std::bind_front(sum_of_terms, seed));
            return std::accumulate(sums.begin(), sums.end(), 0.0);
          }),
          .tolerance = 2e-7};  // each term may be rounded to a float twice
}
