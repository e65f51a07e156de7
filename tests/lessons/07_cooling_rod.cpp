#include "07_cooling_rod/oracle.hpp"
#include "judge/check/stage.hpp"

struct rod_stage : clinic::stage {
  void judge() {
    for (const std::size_t cells : {1, 33, 257, most_cells})
      for (const std::size_t steps : {1, 2, 7})
        REQUIRE(right_results(cooling({{"cells", cells}, {"steps", steps}})));
    CHECK(fast_enough(cooling(timed_sizes(device()))));
  }
};

TEST_CASE_FIXTURE(rod_stage, "stage 1: the host does not wait for each step") { judge(); }

TEST_CASE_FIXTURE(rod_stage, "stage 2: nor does it launch each step") { judge(); }
