#include "oracle.hpp"

#include <doctest/doctest.h>

#include "judge/check/small_cards.hpp"

TEST_SUITE_BEGIN("oracle");

TEST_CASE("independent uniform inputs give a twelfth for each point") {
  CHECK(error_of({{"n", 120'000}}).expected(1, clinic::all_indices(1)).at(0) ==
        doctest::Approx(10'000).epsilon(0.02));
}

TEST_CASE("the timed work fits a 4 GB card") {
  CHECK(clinic::fits_small_cards([](const auto& card) { return bytes_of(timed_sizes(card)); }));
}
