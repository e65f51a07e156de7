#include "14_best_scores/oracle.hpp"
#include "judge/check/stage.hpp"

TEST_CASE_FIXTURE(clinic::stage, "stage 1: the list stays on the chip") {
  const int unwanted = own_instructions().local;
  REQUIRE_MESSAGE(unwanted == 0, "the compiled code uses local memory");
  for (const std::size_t queries : {0, 1, 257})
    for (const std::size_t documents : {0, 3, 9, 131})
      REQUIRE(right_results(best({{"queries", queries}, {"documents", documents}})));
  CHECK(fast_enough(best(timed_sizes(device()))));
}
