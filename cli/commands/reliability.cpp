#include "commands/commands.hpp"

namespace clinic {

int reliability_command(context& clinic, const arguments& given) {
  clinic.course().require_solutions("`reliability`");
  const auto chosen = clinic.course().find_all(given.lessons);
  if (!std::ranges::all_of(chosen, [&](const lesson* each) { return clinic.can_run(*each); }) ||
      (given.busy && !clinic.gpu()))
    throw stage_ended(verdict::not_run, "the benchmark needs a GPU, and there is none here.");

  std::optional<process> neighbour;
  if (given.busy) {
    clinic.build().make({"burst_load"}, clinic.gpu());
    neighbour.emplace(command_line{clinic.build().folder() / "bin" / "burst_load"},
                      streams::merged);
    if (neighbour->read_line(seconds_from_now(60)) != "ready")
      throw bad_input("no second process could use the GPU; in exclusive mode, leave out --busy");
  }

  std::map<agreement, int> counts;
  int all = 0;
  int busy_named = 0;
  while (all < given.verdicts)
    for (const lesson* each : chosen)
      for (const auto& [variant, result, found, expected] :
           judge_known(clinic, *each, {}, given.copies)) {
        ++all;
        ++counts[found];
        if (contains(to_text(result), "another process")) ++busy_named;
        if (found != agreement::holds)
          fmt::print(stderr, "{}, {}, stage {}: {}: {}\n", each->id, variant, result.number,
                     name_of(result.outcome), printable(result.reason));
      }

  using enum agreement;
  if (given.json)
    print_json({{"device", {{"name", clinic.device_name()}}},
                {"busy", given.busy},
                {"verdicts", all},
                {"right", counts[holds]},
                {"inconclusive", counts[inconclusive]},
                {"no_effect", counts[no_effect] + counts[untestable]},
                {"false", counts[refuted]},
                {"busy_named", busy_named}});
  else
    fmt::print(
        "{} stage verdicts on {}{}: {} right, {} inconclusive, {} no-effect, {} false. {} named a "
        "busy GPU.\n",
        all, clinic.device_name(), given.busy ? ", beside bursts of load" : "", counts[holds],
        counts[inconclusive], counts[no_effect] + counts[untestable], counts[refuted], busy_named);
  return counts[refuted] == 0 ? all_well : stage_failed;
}

}  // namespace clinic
