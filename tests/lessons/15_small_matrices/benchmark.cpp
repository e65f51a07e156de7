#include "judge/check/benchmark.hpp"

#include "oracle.hpp"

TEST_CASE_FIXTURE(clinic::benchmark,
                  "each stage beside the limit" * doctest::test_suite("benchmark")) {
  const clinic::sizes size = timed_sizes(device());
  const auto times =
      show_times({{"starter", "starter", products(size)},
                  {"stage 1", "stage1", products(size)},
                  {"a copy of as many bytes", "stage1", {{"copy", {{"bytes", bytes_of(size)}}}}}});
  show("the solution's speed over the copy's", times[2].seconds / times[1].seconds, "x");
}
