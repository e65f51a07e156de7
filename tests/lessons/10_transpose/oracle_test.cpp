#include "oracle.hpp"

#include <doctest/doctest.h>

#include "judge/check/small_cards.hpp"

TEST_SUITE_BEGIN("oracle");

TEST_CASE("two rows of three become three rows of two") {
  std::vector<double> by_hand;
  for (const std::size_t i : {0, 3, 1, 4, 2, 5}) by_hand.push_back(clinic::input_value(1, i));
  CHECK(turned({{"rows", 2}, {"columns", 3}}).expected(1, clinic::all_indices(6)) == by_hand);
}

TEST_CASE("the timed work fits a 4 GB card") {
  CHECK(clinic::fits_small_cards([](const auto& card) { return bytes_of(timed_sizes(card)); }));
}
