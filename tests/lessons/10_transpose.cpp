#include "10_transpose/oracle.hpp"
#include "judge/check/stage.hpp"

struct transpose_stage : clinic::stage {
  void judge() {
    const std::vector<std::pair<std::size_t, std::size_t>> shapes{
        {0, 5}, {1, 1}, {1, 257}, {257, 1}, {32, 32}, {31, 33}, {131, 70}};
    for (const auto& [rows, columns] : shapes)
      REQUIRE(right_results(turned({{"rows", rows}, {"columns", columns}})));
    CHECK(fast_enough(turned(timed_sizes(device()))));
  }
};

TEST_CASE_FIXTURE(transpose_stage, "stage 1: the writes are side by side") { judge(); }

TEST_CASE_FIXTURE(transpose_stage, "stage 2: and so are the reads") { judge(); }
