#include "oracle.hpp"

#include <doctest/doctest.h>

#include "judge/check/small_cards.hpp"

TEST_SUITE_BEGIN("oracle");

TEST_CASE("a total starts again with each row") {
  const auto values = totals({{"products", 2}, {"days", 3}}).expected(1, clinic::all_indices(6));
  CHECK(values[3] == clinic::input_value(1, 3));
  CHECK(values[4] - values[3] == clinic::input_value(1, 4));
}

TEST_CASE("the timed work fits a 4 GB card") {
  CHECK(clinic::fits_small_cards([](const auto& card) { return bytes_of(timed_sizes(card)); }));
}
