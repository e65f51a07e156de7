#include "15_small_matrices/oracle.hpp"
#include "judge/check/stage.hpp"

TEST_CASE_FIXTURE(clinic::stage, "stage 1: all products are under way together") {
  for (const std::size_t count : {0, 1, 2, 33})
    REQUIRE(right_results(products({{"count", count}})));
  CHECK(fast_enough(products(timed_sizes(device()))));
}
