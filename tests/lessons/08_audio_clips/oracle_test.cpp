#include "oracle.hpp"

#include <doctest/doctest.h>

#include "judge/check/small_cards.hpp"

TEST_SUITE_BEGIN("oracle");

TEST_CASE("two passes spread a click over five samples") {
  const auto click = [](std::size_t i) { return i == 4 ? 16.0F : 0.0F; };
  std::vector<float> heard;
  for (std::size_t i = 0; i < 9; ++i) heard.push_back(softened(click, i, 9));
  CHECK(heard == std::vector<float>{0, 0, 1, 4, 6, 4, 1, 0, 0});
}

TEST_CASE("the clips cover the samples, and grow") {
  const clinic::sizes size{{"n", 1000}, {"clips", 4}};
  CHECK(clip_start(size, 4) == 1000);
  CHECK(1000 - clip_start(size, 3) > clip_start(size, 1));
}

TEST_CASE("the timed work fits a 4 GB card") {
  CHECK(clinic::fits_small_cards([](const auto& card) { return bytes_of(timed_sizes(card)); }));
}
