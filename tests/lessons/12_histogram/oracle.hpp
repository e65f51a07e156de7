#pragma once

#include "arrays/inputs.hpp"
#include "harness/workload.hpp"
#include "histogram.hpp"
#include "judge/in_parallel.hpp"
#include "judge/task.hpp"

inline std::vector<unsigned> counts_of(std::uint64_t seed, std::size_t n, float exposure) {
  const auto count_slice = [=](std::size_t begin, std::size_t end) {
    std::vector<unsigned> counts(bins);
    for (std::size_t i = begin; i < end; ++i)
      ++counts[bin_of(clinic::input_value(seed, i), exposure)];
    return counts;
  };
  std::vector<unsigned> counts(bins);
  for (const auto& slice : clinic::in_slices(n, count_slice))
    for (unsigned bin = 0; bin < bins; ++bin) counts[bin] += slice[bin];
  return counts;
}

inline clinic::task counted(const clinic::sizes& size, const std::string& job = "histogram") {
  return {.work = {job, size},
          .outputs = bins,
          .expected = [=](std::uint64_t seed, clinic::indices wanted) {
            const auto counts = counts_of(seed, size.at("n"), exposure_of(size));
            std::vector<double> values;
            for (const std::size_t bin : wanted) values.push_back(counts[bin]);
            return values;
          }};
}
