#pragma once

#include "arrays/inputs.hpp"
#include "audio_clips.hpp"
#include "harness/workload.hpp"
#include "judge/task.hpp"

/// Sample `i` of a clip, which only the two samples on each side can reach.
inline float softened(const std::function<float(std::size_t)>& clip, std::size_t i, std::size_t n) {
  const std::size_t first = i < 2 ? 0 : i - 2;
  std::vector<float> near;
  for (std::size_t j = first; j < std::min(i + 3, n); ++j) near.push_back(clip(j));
  std::vector<float> halfway;
  for (std::size_t j = 0; j < near.size(); ++j)
    halfway.push_back(smoothed(near.data(), j, near.size()));
  return smoothed(halfway.data(), i - first, halfway.size());
}

inline clinic::task batch(const clinic::sizes& size) {
  return {.work = {"clips", size},
          .outputs = size.at("n"),
          .expected = clinic::one_by_one([=](std::uint64_t seed, std::size_t i) {
            std::size_t clip = 0;
            while (clip_start(size, clip + 1) <= i) ++clip;
            const std::size_t start = clip_start(size, clip);
            return softened([=](std::size_t j) { return clinic::input_value(seed, start + j); },
                            i - start, clip_start(size, clip + 1) - start);
          })};
}
