#include "judge/check/benchmark.hpp"

#include "oracle.hpp"

TEST_CASE_FIXTURE(clinic::benchmark,
                  "each stage beside the limit" * doctest::test_suite("benchmark")) {
  const clinic::sizes size = timed_sizes(device());
  const auto times =
      show_times({{"starter", "starter", best(size)},
                  {"stage 1", "stage1", best(size)},
                  {"reading as many bytes", "stage1", {{"read", {{"bytes", bytes_of(size)}}}}}});
  CHECK(reaches_limit(times[1], times[2]));
}
