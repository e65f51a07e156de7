#include "judge/check/benchmark.hpp"

#include "oracle.hpp"

TEST_CASE_FIXTURE(clinic::benchmark,
                  "each stage beside the limit" * doctest::test_suite("benchmark")) {
  const clinic::sizes size = timed_sizes(device());
  const auto times = show_times({{"starter", "starter", ranked(size)},
                                 {"stage 1", "stage1", ranked(size)},
                                 {"CUB's radix sort", "by_cub", ranked(size)}});
  CHECK(reaches_limit(times[1], times[2]));
}
