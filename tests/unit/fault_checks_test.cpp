#include "judging/fault_checks.hpp"

#include <doctest/doctest.h>

#include "judge/verdict_json.hpp"
#include "program/workload.hpp"
#include "system/text.hpp"

using namespace clinic;

namespace {

stage_result together(verdict on_gpu, verdict simulated, const std::string& reason) {
  lesson_results results{{1, on_gpu, "as the GPU says"}};
  add_faults(results, {{1, simulated, reason}});
  return results.front();
}

const std::string race_at_line = fault_marker + std::string("a.cu:7: two threads race");

}  // namespace

TEST_CASE("a fault turns a GPU's pass into wrong, and gives a failure its line") {
  for (const verdict lucky : {verdict::pass, verdict::no_effect}) {
    CHECK(together(lucky, verdict::wrong, race_at_line).outcome == verdict::wrong);
    CHECK(contains(together(lucky, verdict::broken, race_at_line).reason, "a.cu:7"));
  }
  CHECK(together(verdict::inconclusive, verdict::wrong, race_at_line).outcome == verdict::wrong);
  CHECK(together(verdict::inconclusive, verdict::pass, "").outcome == verdict::inconclusive);
  const stage_result crashed = together(verdict::broken, verdict::wrong, race_at_line);
  CHECK(crashed.outcome == verdict::broken);
  CHECK((crashed.reason.starts_with("as the GPU says") && contains(crashed.reason, "a.cu:7")));
}

TEST_CASE("what the simulator cannot build or run leaves the GPU's verdict, with a note") {
  for (const auto& [outcome, reason] : std::vector<std::pair<verdict, std::string>>{
           {verdict::inconclusive, "the simulator lacks textures"},
           {verdict::broken, "it does not compile:\nneeds sm_80"},
           {verdict::wrong, "output 3 is 1 but should be 2"},
           {verdict::wrong,
            fault_marker + std::string("a.cu:7: a loop that seems never to end")}}) {
    const stage_result kept = together(verdict::pass, outcome, reason);
    CHECK(kept.outcome == verdict::pass);
    CHECK(contains(kept.notes.at(0), lines_of(reason).back()));
  }
  CHECK(together(verdict::pass, verdict::pass, "right").notes.empty());
  CHECK(together(verdict::too_slow, verdict::pass, "right").outcome == verdict::too_slow);
}

TEST_CASE("on another GPU than a handout's, the simulator judges only what lacks a threshold") {
  const speed_report speed{.speedup = 7};
  lesson_results results{{1, verdict::inconclusive, "no threshold", speed},
                         {2, verdict::inconclusive, "no threshold", speed},
                         {3, verdict::inconclusive, "no threshold", speed},
                         {4, verdict::wrong, "as the GPU says"}};
  lesson_results simulated{
      {1, verdict::pass}, {2, verdict::too_slow}, {3, verdict::inconclusive}, {4, verdict::pass}};
  for (stage_result& each : simulated) {
    each.simulated = true;
    if (each.number != 3) each.gains = {5, 4, 6};
  }
  add_faults(results, simulated);
  add_modelled_speed(results, simulated, "a T4");

  CHECK(results[0].outcome == verdict::pass);
  CHECK(contains(results[0].notes.back(), "on a T4 it was measured at 7.00x"));
  CHECK(nlohmann::json(results[0]).get<stage_result>().measured_speedup == 7);
  CHECK(results[1].outcome == verdict::too_slow);
  CHECK(results[1].notes.size() == 1);
  CHECK(results[2].outcome == verdict::inconclusive);
  CHECK(results[3].outcome == verdict::wrong);
}
