#include "oracle.hpp"

#include <doctest/doctest.h>

#include "judge/check/small_cards.hpp"

TEST_SUITE_BEGIN("oracle");

TEST_CASE("the total is about half the count, and too fine for a float") {
  const double sum = total({{"n", 4099}}).expected(1, clinic::all_indices(1)).at(0);
  CHECK(sum == doctest::Approx(4099 / 2.0).epsilon(0.05));
  CHECK(sum != static_cast<float>(sum));
}

TEST_CASE("the timed work fits a 4 GB card") {
  CHECK(clinic::fits_small_cards([](const auto& card) { return bytes_of(timed_sizes(card)); }));
}
