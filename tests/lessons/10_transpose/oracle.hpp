#pragma once

#include "arrays/inputs.hpp"
#include "harness/workload.hpp"
#include "judge/task.hpp"

inline clinic::task turned(const clinic::sizes& size, const std::string& job = "transpose") {
  const std::size_t rows = size.at("rows");
  const std::size_t columns = size.at("columns");
  return {.work = {job, size},
          .outputs = rows * columns,
          .expected = clinic::one_by_one([=](std::uint64_t seed, std::size_t i) {
            return clinic::input_value(seed, i % rows * columns + i / rows);
          })};
}
