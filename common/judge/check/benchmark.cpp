#include "judge/check/benchmark.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <iostream>

#include "program/median.hpp"

namespace clinic {
namespace {

void print(const nlohmann::json& figure) {
  std::cout << '\n' << reply_marker << figure << '\n' << std::flush;
}

bool print_target(const std::string& label, double ratio, const char* bound, double target,
                  bool met) {
  print({{"label", label}, {"value", ratio}, {"unit", "x"}, {bound, target}, {"met", met}});
  return met;
}

}  // namespace

std::vector<timing> benchmark::time(const std::vector<entrant>& entrants) {
  constexpr int passes = 3;
  constexpr std::size_t calls_per_pass = 5;
  std::vector<std::vector<double>> samples(entrants.size());
  std::vector<timing> timings(entrants.size());
  for (int pass = 0; pass < passes; ++pass) {
    const std::uint64_t seeds = judging_.next_seed();
    for (std::size_t i = 0; i < entrants.size(); ++i) {
      const auto& [label, program, wanted] = entrants[i];
      judging_.draw_seeds_from(seeds);  // every entrant of a pass gets the same seeds
      for (const checked_call& made : judging_.call_in_a_row(program, wanted, calls_per_pass)) {
        samples[i].push_back(made.seconds);
        timings[i] = {label, median(samples[i]), made.observed};
      }
    }
  }
  return timings;
}

std::vector<timing> benchmark::show_times(const std::vector<entrant>& entrants) {
  auto timings = time(entrants);
  for (const timing& measured : timings) show(measured);
  return timings;
}

timing benchmark::fastest(const std::vector<timing>& timings) {
  return std::ranges::min(timings, {}, &timing::seconds);
}

void benchmark::show(const timing& measured) { show(measured.label, measured.seconds * 1e3, "ms"); }

void benchmark::show(const std::string& label, double value, const std::string& unit) {
  print({{"label", label}, {"value", value}, {"unit", unit}});
}

bool benchmark::at_least(const std::string& label, double ratio, double target) {
  return print_target(label, ratio, "at_least", target, ratio >= target);
}

bool benchmark::reaches_limit(const timing& solution, const timing& limit) {
  return at_least("the solution's speed over the limit's", limit.seconds / solution.seconds, 0.9);
}

bool benchmark::at_most(const std::string& label, double ratio, double target) {
  return print_target(label, ratio, "at_most", target, ratio <= target);
}

}  // namespace clinic
