#include "judge/check/benchmark.hpp"

#include "oracle.hpp"

TEST_CASE_FIXTURE(clinic::benchmark,
                  "each stage beside the limit" * doctest::test_suite("benchmark")) {
  const clinic::sizes size = timed_sizes(device());
  const auto times = show_times({{"starter", "starter", cooling(size)},
                                 {"stage 1", "stage1", cooling(size)},
                                 {"stage 2", "stage2", cooling(size)},
                                 {"one fused kernel", "one_kernel", cooling(size)}});
  CHECK(reaches_limit(times[2], times[3]));
}
