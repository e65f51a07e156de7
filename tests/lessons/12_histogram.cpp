#include "12_histogram/oracle.hpp"
#include "judge/check/stage.hpp"

TEST_CASE_FIXTURE(clinic::stage, "stage 1: counting costs little more than reading") {
  for (const std::size_t levels : {1, 256})
    for (const std::size_t n : clinic::edge_sizes)
      REQUIRE(right_results(counted({{"n", n}, {"levels", levels}})));
  CHECK(fast_enough(counted(timed_sizes(device()))));
}
