#include "08_audio_clips/oracle.hpp"
#include "judge/check/stage.hpp"

struct clips_stage : clinic::stage {
  void judge() {
    for (const std::size_t n : clinic::edge_sizes)
      REQUIRE(right_results(batch({{"n", n}, {"clips", 3}})));
    CHECK(fast_enough(batch(timed_sizes(device()))));
  }
};

TEST_CASE_FIXTURE(clips_stage, "stage 1: no clip maps memory of its own") { judge(); }

TEST_CASE_FIXTURE(clips_stage, "stage 2: nor does a batch") { judge(); }
