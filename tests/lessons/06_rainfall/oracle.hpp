#pragma once

#include "arrays/inputs.hpp"
#include "harness/workload.hpp"
#include "judge/task.hpp"

// The readings have 24 bits each, so their sum is exact in a double, in whatever order.
inline clinic::task total(const clinic::sizes& size, const std::string& job = "rainfall") {
  return {.work = {job, size},
          .outputs = 1,
          .expected = clinic::one_by_one([n = size.at("n")](std::uint64_t seed, std::size_t) {
            double sum = 0;
            for (std::size_t i = 0; i < n; ++i) sum += clinic::input_value(seed, i);
            return sum;
          })};
}
