#include "13_raindrops/oracle.hpp"
#include "judge/check/stage.hpp"

TEST_CASE_FIXTURE(clinic::stage, "stage 1: the drops fall in single precision") {
  const int unwanted = own_instructions().fp64;
  REQUIRE_MESSAGE(unwanted == 0, "the compiled code has FP64 instructions");
  for (const std::size_t n : {0, 1, 33, 257, 1025}) REQUIRE(right_results(drops({{"n", n}})));
  CHECK(fast_enough(drops(timed_sizes(device()))));
}
