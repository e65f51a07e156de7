#pragma once

#include <optional>
#include <span>

#include "judge/verdict.hpp"

namespace clinic {

/// A stage whose own solution gains less than this has no effect on the GPU at hand.
constexpr double least_effect = 1.15;

/// The speedup that is `share` of the way, on a log scale, from the previous stage to this one.
double needed_speedup(double previous_speedup, double solution_speedup, double share);

/// How many times the solution's time an answer that has passed may take on another input: a
/// quarter more than the threshold allowed it, and at least 1.5.
double slack_on_other_inputs(const stage_result& passed);

/// Seconds for one call of each, taken back to back on the same inputs.
struct round_times {
  double previous = 0;  ///< the previous stage's solution, or the starter
  double solution = 0;
  double yours = 0;
};

/// The median of one of the three. `rounds` must not be empty.
double median_of(std::span<const round_times> rounds, double round_times::* whose);

/// `speedup / needed` in one round. The starter's time cancels out.
double margin(const round_times& round, double share);

/// pass, too-slow or no-effect once the rounds show it, and nothing while more are needed.
/// When no more will come (`last`), a narrow interval passes and a wide one is inconclusive.
std::optional<verdict> decide(std::span<const round_times> rounds, double share, bool last);

/// The numbers to show beside the verdict. `rounds` must not be empty.
speed_report summarise(std::span<const round_times> rounds, double share, double starter_seconds);

}  // namespace clinic
