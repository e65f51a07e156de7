#pragma once

#include <numeric>

#include "arrays/inputs.hpp"
#include "harness/workload.hpp"
#include "judge/in_parallel.hpp"
#include "judge/task.hpp"

constexpr std::size_t bands = 1 << 16;

/// The highest scores are in band 0.
inline std::size_t band_of(float score) { return bands - 1 - static_cast<unsigned>(score * bands); }

/// For each band, how many scores are in it or above it.
inline std::vector<std::size_t> band_ends(std::uint64_t seed, std::size_t n) {
  const auto count_slice = [=](std::size_t begin, std::size_t end) {
    std::vector<unsigned> counts(bands);
    for (std::size_t i = begin; i < end; ++i) ++counts[band_of(clinic::input_value(seed, i))];
    return counts;
  };
  std::vector<std::size_t> ends(bands);
  for (const auto& slice : clinic::in_slices(n, count_slice))
    for (std::size_t band = 0; band < bands; ++band) ends[band] += slice[band];
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  return ends;
}

/// Sorts only the bands that hold one of the ranks.
inline std::vector<double> scores_at(std::uint64_t seed, std::size_t n, clinic::indices ranks) {
  const auto ends = band_ends(seed, n);
  const auto band_at = [&](std::size_t rank) {
    return std::ranges::upper_bound(ends, rank) - ends.begin();
  };
  std::vector<char> wanted(bands);
  for (const std::size_t rank : ranks) wanted[band_at(rank)] = 1;

  const auto sift_slice = [&](std::size_t begin, std::size_t end) {
    std::vector<float> kept;
    for (std::size_t i = begin; i < end; ++i)
      if (const float score = clinic::input_value(seed, i); wanted[band_of(score)] != 0)
        kept.push_back(score);
    return kept;
  };
  std::vector<std::vector<float>> members(bands);
  for (const auto& slice : clinic::in_slices(n, sift_slice))
    for (const float score : slice) members[band_of(score)].push_back(score);
  for (auto& band : members) std::ranges::sort(band);

  std::vector<double> values;
  for (const std::size_t rank : ranks)
    values.push_back(members[band_at(rank)].at(ends[band_at(rank)] - 1 - rank));
  return values;
}

inline clinic::task ranked(const clinic::sizes& size) {
  const std::size_t n = size.at("n");
  return {.work = {"ranking", size},
          .outputs = n,
          .expected = [=](std::uint64_t seed, clinic::indices ranks) {
            return scores_at(seed, n, ranks);
          }};
}
