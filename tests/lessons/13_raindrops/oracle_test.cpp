#include "oracle.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "judge/check/small_cards.hpp"

TEST_SUITE_BEGIN("oracle");

TEST_CASE("a drop falls as the physics says") {
  CHECK(metres_fallen(0) == doctest::Approx(9.81 / 2).epsilon(0.002));
  CHECK(metres_fallen(1) == doctest::Approx(std::log(std::cosh(std::sqrt(9.81)))).epsilon(0.002));
}

TEST_CASE("the timed work fits a 4 GB card") {
  CHECK(clinic::fits_small_cards([](const auto& card) { return bytes_of(timed_sizes(card)); }));
}
