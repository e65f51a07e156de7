#include "11_running_totals/oracle.hpp"
#include "judge/check/stage.hpp"

TEST_CASE_FIXTURE(clinic::stage, "stage 1: rows of 32 are fast too") {
  for (const std::size_t products : {0, 1, 127, 300})
    for (const std::size_t days : {1, 28, 31, 32})
      REQUIRE(right_results(totals({{"products", products}, {"days", days}})));
  CHECK(fast_enough(totals(timed_sizes(device()))));
}
