#pragma once

#include "arrays/inputs.hpp"
#include "harness/workload.hpp"
#include "judge/task.hpp"

inline std::vector<float> highest(std::vector<float> scores) {
  std::ranges::sort(scores, std::greater());
  scores.resize(kept, no_score);
  return scores;
}

inline clinic::task best(const clinic::sizes& size) {
  const std::size_t queries = size.at("queries");
  return {.work = {"best", size},
          .outputs = queries * kept,
          .expected = clinic::one_by_one([=](std::uint64_t seed, std::size_t i) {
            std::vector<float> scores(size.at("documents"));
            for (std::size_t document = 0; document < scores.size(); ++document)
              scores[document] = clinic::input_value(seed, document * queries + i % queries);
            return highest(scores)[i / queries];
          })};
}
