#include "oracle.hpp"

#include <doctest/doctest.h>

#include "judge/check/small_cards.hpp"

TEST_SUITE_BEGIN("oracle");

TEST_CASE("sorting by bands agrees with std::sort, on equal scores too") {
  std::vector<double> scores(50'000);
  for (std::size_t i = 0; i < scores.size(); ++i) scores[i] = clinic::input_value(1, i);
  std::ranges::sort(scores, std::greater());
  REQUIRE(std::ranges::adjacent_find(scores) != scores.end());
  CHECK(scores_at(1, scores.size(), clinic::all_indices(scores.size())) == scores);
  const std::vector<std::size_t> few{0, 777, 49'999};
  CHECK(scores_at(1, scores.size(), few) ==
        std::vector{scores.front(), scores[777], scores.back()});
}

TEST_CASE("the timed work fits a 4 GB card") {
  CHECK(clinic::fits_small_cards([](const auto& card) { return bytes_of(timed_sizes(card)); }));
}
