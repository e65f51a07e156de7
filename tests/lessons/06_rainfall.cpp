#include "06_rainfall/oracle.hpp"
#include "judge/check/stage.hpp"

TEST_CASE_FIXTURE(clinic::stage, "stage 1: the total does not take a trip for each gauge") {
  for (const std::size_t n : {0, 1, 33, 257, 1025}) REQUIRE(right_results(total({{"n", n}})));
  CHECK(fast_enough(total(timed_sizes(device()))));
}
