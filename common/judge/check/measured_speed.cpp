#include <algorithm>
#include <cmath>

#include "judge/check/session.hpp"
#include "judge/statistics.hpp"
#include "judge/threshold.hpp"
#include "program/wall_clock.hpp"
#include "system/text.hpp"

namespace clinic {
namespace {

struct sampling_limit {
  std::size_t rounds;
  double seconds;
};

constexpr sampling_limit when_close{60, 3};
// Noise comes in spells, and a longer wait is better than no verdict.
constexpr sampling_limit when_noisy{300, 8};

// The stopwatch runs beside the student's code. If it reads true, then in at least one call this
// process's own clock adds little more to it than it does to the solution's.
class stopwatch_audit {
 public:
  void add(const call_result& solution, const call_result& candidate) {
    solution_ = std::min(solution_, solution.outside_seconds - solution.seconds);
    yours_ = std::min(yours_, candidate.outside_seconds - 1.05 * candidate.seconds);
  }
  bool agrees() const { return yours_ <= 2 * solution_ + 100e-6; }

 private:
  double solution_ = 1e9;
  double yours_ = 1e9;
};

std::string explain(verdict outcome, const speed_report& speed) {
  if (outcome == verdict::no_effect)
    return fmt::format("the results are right, and on this GPU even the solution gains under {}x",
                       least_effect);
  if (outcome == verdict::inconclusive)
    return "the results are right, but the times vary too much to tell whether they are short "
           "enough. Check again on a quieter machine";
  return fmt::format("the results are right, at {}x the starter's speed; {}x {}",
                     rounded(speed.speedup), rounded(speed.needed),
                     outcome == verdict::pass && speed.speedup < speed.needed
                         ? "is needed, which is within the noise"
                         : "is needed");
}

// What the student's program is timed against. A handout has only the starter, and scales its time
// by the speedup that was recorded for the solution.
struct baselines {
  std::string previous;
  std::string solution;
  double share = 1;
  double solution_factor = 1;
  double previous_factor = 1;
};

baselines baselines_in(const lesson& of, int number) {
  const stage_info& stage = of.stages.at(number - 1);
  if (!of.is_handout()) return {stage_variant(number - 1), stage_variant(number), stage.share};
  if (!stage.recorded)
    throw stage_ended(verdict::inconclusive, "this handout has no threshold for the stage");
  const auto [needed, solution] = *stage.recorded;
  return {stage_variant(0), stage_variant(0),
          solution > 1 ? std::log(needed) / std::log(solution) : 1, 1 / solution};
}

// Takes rounds until they decide.
std::pair<verdict, std::vector<round_times>> take_rounds(session& judging, const task& wanted,
                                                         const baselines& against) {
  const auto& [previous, solution, share, solution_factor, previous_factor] = against;
  std::vector<std::string> names{yours, solution};
  if (previous != solution) names.push_back(previous);
  if (judging.programs().together()) judging.take_turns(names, wanted);  // the warm-up

  std::vector<round_times> rounds;
  stopwatch_audit audit;
  std::size_t tried = 0;
  std::optional<verdict> outcome;
  for (const auto start = std::chrono::steady_clock::now(); !outcome;) {
    std::ranges::rotate(names, names.begin() + 1);  // nobody always follows the same neighbour
    for (const round_calls& round : judging.take_turns(names, wanted)) {
      ++tried;
      if (std::ranges::any_of(round, [](const auto& turn) { return turn.second.disturbed; }))
        continue;
      rounds.push_back({previous_factor * round.at(previous).seconds,
                        solution_factor * round.at(solution).seconds, round.at(yours).seconds});
      audit.add(round.at(solution), round.at(yours));
    }
    const auto spent = [&](const sampling_limit& limit) {
      return rounds.size() >= limit.rounds ||
             (tried >= 2 * fewest_samples && seconds_since(start) > limit.seconds);
    };
    const bool last = spent(when_close);
    outcome = decide(rounds, share, last);
    if (outcome == verdict::inconclusive && !spent(when_noisy)) outcome.reset();
    if (outcome == verdict::pass && !audit.agrees()) {
      if (last)
        throw stage_ended(verdict::wrong,
                          "the program reports far less time than the check's own "
                          "clock saw go by; leave the clock alone");
      outcome.reset();
    }
  }

  if (4 * rounds.size() < 3 * tried) {
    if (outcome == verdict::inconclusive)
      throw stage_ended(verdict::inconclusive, "the results are right, but " + busy_gpu);
    if (judging.result().notes.empty())
      judging.result().notes.push_back(
          fmt::format("another process was using the GPU, so {} of {} rounds were left out",
                      tried - rounds.size(), tried));
  }
  return {*outcome, rounds};
}

// Here the starter is `previous`.
std::vector<round_times> beside_starter(session& judging, const task& wanted) {
  std::vector<round_times> rounds;
  while (rounds.size() < fewest_samples)
    for (const round_calls& round : judging.take_turns({stage_variant(0), yours}, wanted))
      rounds.push_back({round.at(stage_variant(0)).seconds, 0, round.at(yours).seconds});
  return rounds;
}

// Partial credit rests on this. Load only adds time, so the shortest calls are compared.
double best_speedup(const std::vector<round_times>& rounds) {
  return std::ranges::min(rounds, {}, &round_times::previous).previous /
         std::ranges::min(rounds, {}, &round_times::yours).yours;
}

}  // namespace

void require_measured_pace(session& judging, const task& wanted, double slack) {
  const std::string other =
      stage_variant(judging.lesson().is_handout() ? 0 : judging.result().number);
  // Halfway from the square of the slack is the slack.
  const auto [outcome, rounds] =
      take_rounds(judging, wanted, {other, other, 0.5, 1, slack * slack});
  if (outcome == verdict::pass) return;
  judging.result().speed.reset();  // it would tell of a pass
  if (outcome == verdict::inconclusive) throw stage_ended(outcome, explain(outcome, {}));
  throw stage_ended(
      outcome,
      fmt::format("the results are right, and fast enough on the usual input. But {} takes {}x as "
                  "long as with the {}; {}x is allowed",
                  describe(wanted.work),
                  rounded(median_of(rounds, &round_times::yours) /
                          median_of(rounds, &round_times::solution)),
                  judging.lesson().is_handout() ? "starter" : "solution", rounded(slack)));
}

void judge_measured_speed(session& judging, const task& wanted) {
  stage_result& result = judging.result();
  const baselines against = baselines_in(judging.lesson(), result.number);
  const auto [outcome, rounds] = take_rounds(judging, wanted, against);
  if (const std::string cause = judging.throttling(); !cause.empty())
    result.notes.push_back("the GPU's clock was held down by " + cause +
                           ", for all variants alike");
  const bool starter_took_turns = against.previous == stage_variant(0);
  if (starter_took_turns)
    judging.note_starter_seconds(wanted, median_of(rounds, &round_times::previous));
  const double starter_seconds =
      outcome != verdict::too_slow
          ? judging.starter_seconds(wanted)
          : median_of(rounds, &round_times::yours) *
                best_speedup(starter_took_turns ? rounds : beside_starter(judging, wanted));
  result.outcome = outcome;
  result.speed = summarise(rounds, against.share, starter_seconds);
  result.reason = explain(outcome, *result.speed);
  if (const lesson& of = judging.lesson();
      of.is_handout() && of.graded_on != judging.device().name) {
    result.outcome = verdict::inconclusive;
    result.reason = fmt::format(
        "the results are right, at {}x the starter's speed on {}. The threshold and the solution's "
        "speedup are those of {}, and speed can be judged only there",
        rounded(result.speed->speedup), judging.device().name, of.graded_on);
  }
}

}  // namespace clinic
