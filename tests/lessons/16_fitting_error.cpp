#include "16_fitting_error/oracle.hpp"
#include "judge/check/stage.hpp"

struct error_stage : clinic::stage {
  void judge() {
    // CUDA 13.0's Thrust fits a transform's tiles to its first call and keeps them, so a tiny
    // first call would slow the timed ones.
    REQUIRE(right_results(error_of({{"n", clinic::edge_sizes.back()}})));
    for (const std::size_t n : clinic::edge_sizes) REQUIRE(right_results(error_of({{"n", n}})));
    CHECK(fast_enough(error_of(timed_sizes(device()))));
  }
};

TEST_CASE_FIXTURE(error_stage, "stage 1: one kernel works out the terms") { judge(); }

TEST_CASE_FIXTURE(error_stage, "stage 2: the terms are never stored") { judge(); }
