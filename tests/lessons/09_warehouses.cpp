#include "09_warehouses/oracle.hpp"
#include "judge/check/stage.hpp"

TEST_CASE_FIXTURE(clinic::stage, "stage 1: the warehouses are simulated side by side") {
  for (const std::size_t scenarios : {0, 1, 33, 257})
    REQUIRE(right_results(stock({{"warehouses", 3}, {"scenarios", scenarios}})));
  CHECK(fast_enough(stock(timed_sizes(device()))));
}
