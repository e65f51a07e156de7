#include "judge/check/benchmark.hpp"

#include "oracle.hpp"

TEST_CASE_FIXTURE(clinic::benchmark,
                  "each stage beside the limit" * doctest::test_suite("benchmark")) {
  const clinic::sizes size = timed_sizes(device());
  const auto times = show_times({{"starter", "starter", batch(size)},
                                 {"stage 1", "stage1", batch(size)},
                                 {"stage 2", "stage2", batch(size)},
                                 {"no allocation", "kept_buffer", batch(size)}});
  CHECK(reaches_limit(times[2], times[3]));
}
