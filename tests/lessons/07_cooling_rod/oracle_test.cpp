#include "oracle.hpp"

#include <doctest/doctest.h>

#include "judge/check/small_cards.hpp"

TEST_SUITE_BEGIN("oracle");

TEST_CASE("heat spreads, and none leaves through the ends") {
  CHECK(cooled({0, 4, 0, 0}, 1) == std::vector<float>{1, 2, 1, 0});
  CHECK(cooled({0, 4, 0, 0}, 2) == std::vector<float>{1.25, 1.5, 1, 0.25});
}

TEST_CASE("the timed work fits a 4 GB card") {
  CHECK(clinic::fits_small_cards([](const auto& card) { return bytes_of(timed_sizes(card)); }));
}
