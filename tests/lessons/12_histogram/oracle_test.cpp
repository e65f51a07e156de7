#include "oracle.hpp"

#include <doctest/doctest.h>

#include "judge/check/small_cards.hpp"

TEST_SUITE_BEGIN("oracle");

TEST_CASE("a picture of two levels has all of its pixels in two bins") {
  const auto counts = counted({{"n", 1000}, {"levels", 2}}).expected(1, clinic::all_indices(bins));
  CHECK(counts[0] + counts[1] == 1000);
  CHECK(counts[1] > 400);
}

TEST_CASE("the brightest pixel is in the last bin") { CHECK(bin_of(1 - 0x1p-24F, 1) == bins - 1); }

TEST_CASE("the timed work fits a 4 GB card") {
  CHECK(clinic::fits_small_cards([](const auto& card) { return bytes_of(timed_sizes(card)); }));
}
