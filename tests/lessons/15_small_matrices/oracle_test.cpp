#include "oracle.hpp"

#include <doctest/doctest.h>

#include "judge/check/small_cards.hpp"

TEST_SUITE_BEGIN("oracle");

TEST_CASE("a product is taken by rows, and in order") {
  const auto operand = [](std::size_t input, std::size_t at) {
    return static_cast<double>(4 * input + at + 1);
  };
  CHECK(product_element(operand, 1, 2) == 1 * 6 + 2 * 8);
  CHECK(product_element(operand, 2, 2) == 3 * 5 + 4 * 7);
}

TEST_CASE("the timed work fits a 4 GB card") {
  CHECK(clinic::fits_small_cards([](const auto& card) { return bytes_of(timed_sizes(card)); }));
}
