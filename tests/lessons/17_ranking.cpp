#include "17_ranking/oracle.hpp"
#include "judge/check/stage.hpp"

TEST_CASE_FIXTURE(clinic::stage, "stage 1: the scores are ranked by a radix sort") {
  for (const std::size_t n : clinic::edge_sizes) REQUIRE(right_results(ranked({{"n", n}})));
  CHECK(fast_enough(ranked(timed_sizes(device()))));
}
