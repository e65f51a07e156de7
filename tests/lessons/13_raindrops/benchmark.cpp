#include "judge/check/benchmark.hpp"

#include "oracle.hpp"

TEST_CASE_FIXTURE(clinic::benchmark,
                  "each stage beside the limit" * doctest::test_suite("benchmark")) {
  const clinic::sizes size = timed_sizes(device());
  const auto times =
      show_times({{"starter", "starter", drops(size)},
                  {"stage 1", "stage1", drops(size)},
                  {"the FP32 peak", "stage1", {{"peak", {{"operations", operations_of(size)}}}}}});
  CHECK(reaches_limit(times[1], times[2]));
}
