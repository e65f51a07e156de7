#include "oracle.hpp"

#include <doctest/doctest.h>

#include "judge/check/small_cards.hpp"

TEST_SUITE_BEGIN("oracle");

TEST_CASE("the highest come first, equal ones all stay, and the rest is filled") {
  CHECK(highest({1, 3, 3, 2}) == std::vector<float>{3, 3, 2, 1, -1, -1, -1, -1});
  CHECK(highest({0, 1, 2, 3, 4, 5, 6, 7, 8}).back() == 1);
}

TEST_CASE("the timed work fits a 4 GB card") {
  CHECK(clinic::fits_small_cards([](const auto& card) { return bytes_of(timed_sizes(card)); }));
}
