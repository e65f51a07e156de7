#include "judge/check/benchmark.hpp"

#include "oracle.hpp"

TEST_CASE_FIXTURE(clinic::benchmark,
                  "each stage beside the limit" * doctest::test_suite("benchmark")) {
  const clinic::sizes size = timed_sizes(device());
  const clinic::sizes as_one{{"warehouses", 1}, {"scenarios", scenarios_in_all(size)}};
  const auto times = show_times({{"starter", "starter", stock(size)},
                                 {"stage 1", "stage1", stock(size)},
                                 {"one launch for all", "stage1", stock(as_one)}});
  CHECK(reaches_limit(times[1], times[2]));
}
