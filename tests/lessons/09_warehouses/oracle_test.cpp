#include "oracle.hpp"

#include <doctest/doctest.h>

#include "judge/check/small_cards.hpp"

TEST_SUITE_BEGIN("oracle");

TEST_CASE("about half of the scenarios run empty, and none sooner than the stock can leave") {
  auto empty = stock({{"warehouses", 2}, {"scenarios", 200}}).expected(1, clinic::all_indices(400));
  std::erase(empty, 0);
  REQUIRE(empty.size() > 150);
  CHECK(empty.size() < 250);
  CHECK(std::ranges::min(empty) >= opening_stock);
  CHECK(std::ranges::max(empty) <= hours);
}

TEST_CASE("the timed work fits a 4 GB card") {
  CHECK(clinic::fits_small_cards([](const auto& card) { return bytes_of(timed_sizes(card)); }));
}
