#include "judge/threshold.hpp"

#include <cmath>
#include <functional>

#include "judge/statistics.hpp"
#include "program/median.hpp"

namespace clinic {
namespace {

template <class Measure>
std::vector<double> each(std::span<const round_times> rounds, const Measure& measure) {
  std::vector<double> values;
  for (const round_times& round : rounds) values.push_back(std::invoke(measure, round));
  return values;
}

std::vector<double> margins(std::span<const round_times> rounds, double share) {
  return each(rounds, [=](const round_times& round) { return margin(round, share); });
}

bool narrow(const interval& range) { return range.high / range.low <= 1.10; }

}  // namespace

double needed_speedup(double previous_speedup, double solution_speedup, double share) {
  return previous_speedup * std::pow(solution_speedup / previous_speedup, share);
}

double slack_on_other_inputs(const stage_result& passed) {
  double allowed = 1;
  if (const auto& speed = passed.speed)
    allowed = speed->starter_seconds / speed->solution_seconds / speed->needed;
  if (const auto& gains = passed.gains) allowed = gains->solution / gains->needed;
  return std::max(1.5, 1.25 * allowed);
}

double median_of(std::span<const round_times> rounds, double round_times::* whose) {
  return median(each(rounds, whose));
}

double margin(const round_times& round, double share) {
  return (1 / round.yours) / needed_speedup(1 / round.previous, 1 / round.solution, share);
}

std::optional<verdict> decide(std::span<const round_times> rounds, double share, bool last) {
  const auto undecided = last ? std::optional(verdict::inconclusive) : std::nullopt;
  const auto gains =
      each(rounds, [](const round_times& round) { return round.previous / round.solution; });
  const auto gain = median_interval(gains);
  const auto yours = median_interval(margins(rounds, share));
  if (!gain || !yours) return undecided;

  if (gain->high < least_effect) return verdict::no_effect;
  if (gain->low < least_effect) {
    if (!last || !narrow(*gain)) return undecided;
    if (median(gains) < least_effect) return verdict::no_effect;
  }
  if (yours->high < 1) return verdict::too_slow;
  if (yours->low >= 1 || (last && narrow(*yours))) return verdict::pass;
  return undecided;
}

speed_report summarise(std::span<const round_times> rounds, double share, double starter_seconds) {
  const double yours_seconds = median_of(rounds, &round_times::yours);
  const double speedup = starter_seconds / yours_seconds;
  // Derived from the margin that was judged, so that the two numbers never contradict the verdict.
  return {.starter_seconds = starter_seconds,
          .yours_seconds = yours_seconds,
          .solution_seconds = median_of(rounds, &round_times::solution),
          .speedup = speedup,
          .needed = speedup / median(margins(rounds, share))};
}

}  // namespace clinic
