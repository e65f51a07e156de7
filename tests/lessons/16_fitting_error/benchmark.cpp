#include "judge/check/benchmark.hpp"

#include "oracle.hpp"

TEST_CASE_FIXTURE(clinic::benchmark,
                  "each stage beside the limit" * doctest::test_suite("benchmark")) {
  const clinic::sizes size = timed_sizes(device());
  const auto times = show_times(
      {{"starter", "starter", error_of(size)},
       {"stage 1", "stage1", error_of(size)},
       {"stage 2", "stage2", error_of(size)},
       {"reading the inputs once", "stage2", {{"read", {{"bytes", input_bytes(size)}}}}}});
  CHECK(reaches_limit(times[2], times[3]));
}
