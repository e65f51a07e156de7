#include "18_capstone/oracle.hpp"
#include "judge/check/stage.hpp"

struct night_stage : clinic::stage {
  void judge() {
    const std::vector<std::pair<std::size_t, std::size_t>> shapes{{0, 8}, {1, 1}, {2, 33}, {3, 70}};
    for (const auto& [frames, side] : shapes)
      REQUIRE(right_results(pictures({{"frames", frames}, {"side", side}})));
    CHECK(fast_enough(pictures(timed_sizes(device()))));
  }
};

TEST_CASE_FIXTURE(night_stage, "stage 1: the first level") { judge(); }

TEST_CASE_FIXTURE(night_stage, "stage 2: the second level") { judge(); }

TEST_CASE_FIXTURE(night_stage, "stage 3: the third level") { judge(); }

TEST_CASE_FIXTURE(night_stage, "stage 4: the fourth level") { judge(); }
