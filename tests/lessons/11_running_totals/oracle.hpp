#pragma once

#include "arrays/inputs.hpp"
#include "harness/workload.hpp"
#include "judge/task.hpp"

inline clinic::task totals(const clinic::sizes& size) {
  const std::size_t days = size.at("days");
  return {.work = {"totals", size},
          .outputs = size.at("products") * days,
          .expected = clinic::one_by_one([=](std::uint64_t seed, std::size_t i) {
            double total = 0;
            for (std::size_t j = i - i % days; j <= i; ++j) total += clinic::input_value(seed, j);
            return total;
          }),
          .tolerance = 2e-6};  // 31 roundings of a float, in any order
}
