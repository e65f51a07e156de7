#pragma once

#include "arrays/inputs.hpp"
#include "harness/workload.hpp"
#include "judge/task.hpp"
#include "stock.hpp"

inline clinic::task stock(const clinic::sizes& size) {
  return {.work = {"stock", size},
          .outputs = scenarios_in_all(size),
          .expected = clinic::one_by_one([](std::uint64_t seed, std::size_t i) {
            return hour_when_empty(clinic::input_value(seed, i));
          }),
          .sampled = 64};  // each costs the oracle up to ten years
}
