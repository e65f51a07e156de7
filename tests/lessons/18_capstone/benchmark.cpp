#include "judge/check/benchmark.hpp"

#include "oracle.hpp"

TEST_CASE_FIXTURE(clinic::benchmark,
                  "each stage beside the limit" * doctest::test_suite("benchmark")) {
  const clinic::sizes size = timed_sizes(device());
  const auto times = show_times(
      {{"starter", "starter", pictures(size)},
       {"stage 1", "stage1", pictures(size)},
       {"stage 2", "stage2", pictures(size)},
       {"stage 3", "stage3", pictures(size)},
       {"stage 4", "stage4", pictures(size)},
       {"one copy of the frames", "stage4", {{"copy", {{"bytes", bytes_of(size) / 2}}}}}});
  show("the solution's speed over the copy's", times[5].seconds / times[4].seconds, "x");
}
