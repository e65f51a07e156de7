#pragma once

#include "arrays/inputs.hpp"
#include "cooling_rod.hpp"
#include "harness/workload.hpp"
#include "judge/task.hpp"

inline std::vector<float> cooled(std::vector<float> now, std::size_t steps) {
  std::vector<float> next(now.size());
  const int cells = static_cast<int>(now.size());
  for (; steps > 0; --steps, now.swap(next))
    for (int i = 0; i < cells; ++i) next[i] = next_temperature(now.data(), i, cells);
  return now;
}

inline clinic::task cooling(const clinic::sizes& size) {
  return {.work = {"rod", size},
          .outputs = size.at("cells"),
          .expected = [=](std::uint64_t seed, clinic::indices wanted) {
            std::vector<float> start(size.at("cells"));
            for (std::size_t i = 0; i < start.size(); ++i) start[i] = clinic::input_value(seed, i);
            const auto end = cooled(start, size.at("steps"));
            std::vector<double> values;
            for (const std::size_t i : wanted) values.push_back(end[i]);
            return values;
          }};
}
