#include "oracle.hpp"

#include <doctest/doctest.h>

#include "judge/check/small_cards.hpp"

TEST_SUITE_BEGIN("oracle");

TEST_CASE("the middle of nine pixels becomes their median") {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    std::vector<float> nine(9);
    for (std::size_t i = 0; i < 9; ++i) nine[i] = clinic::input_value(seed, i);
    const float median = despeckled(nine, 3).at(4);
    std::ranges::sort(nine);
    CHECK(median == nine[4]);
  }
}

TEST_CASE("a pixel is drawn halfway to the share that is no brighter") {
  CHECK(evened({0, 0.5, 0.5, 0.75}, 2) == std::vector<float>{0.125, 0.625, 0.625, 0.875});
}

TEST_CASE("the timed work fits a 4 GB card") {
  CHECK(clinic::fits_small_cards([](const auto& card) { return bytes_of(timed_sizes(card)); }));
}
