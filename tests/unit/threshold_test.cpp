#include "judge/threshold.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <random>

using namespace clinic;

namespace {

std::vector<round_times> steady(round_times times, std::size_t count = 7) { return {count, times}; }

// Samples as a check does, from true times under noise and the occasional stall.
verdict simulate(round_times truth, double noise, std::mt19937_64& random) {
  std::lognormal_distribution<double> jitter(0, noise);
  std::bernoulli_distribution stall(0.05);
  const auto measure = [&](double seconds) {
    return seconds * jitter(random) * (stall(random) ? 10 : 1);
  };
  for (std::vector<round_times> rounds;;) {
    rounds.push_back({measure(truth.previous), measure(truth.solution), measure(truth.yours)});
    if (const auto outcome = decide(rounds, 0.75, rounds.size() == 60)) return *outcome;
  }
}

}  // namespace

TEST_CASE("the threshold lies its share of the way between two stages") {
  CHECK(needed_speedup(1, 16, 0.75) == doctest::Approx(8));
  CHECK(needed_speedup(4, 64, 0.5) == doctest::Approx(16));
  CHECK(needed_speedup(4, 64, 1) == doctest::Approx(64));
}

TEST_CASE("clear cases are decided on the fewest rounds") {
  CHECK(decide(steady({16, 1, 1.9}), 0.75, false) == verdict::pass);
  CHECK(decide(steady({16, 1, 2.1}), 0.75, false) == verdict::too_slow);
  CHECK(decide(steady({1.1, 1, 5}), 0.75, false) == verdict::no_effect);
  CHECK_FALSE(decide(steady({16, 1, 1}, 6), 0.75, false));
  CHECK(decide({}, 0.75, true) == verdict::inconclusive);
}

TEST_CASE("astride the threshold, a narrow interval passes at the cap and a wide one does not") {
  const auto astride = [](double spread) {
    auto rounds = steady({16, 1, 2 * spread}, 30);
    rounds.resize(60, {16, 1, 2 / spread});
    return rounds;
  };
  CHECK_FALSE(decide(astride(1.02), 0.75, false));
  CHECK(decide(astride(1.02), 0.75, true) == verdict::pass);
  CHECK(decide(astride(1.5), 0.75, true) == verdict::inconclusive);
}

TEST_CASE("the numbers shown follow the design's formula") {
  const speed_report speed = summarise(steady({16, 1, 4}), 0.75, 64);
  CHECK(speed.speedup == doctest::Approx(16));
  CHECK(speed.needed == doctest::Approx(needed_speedup(4, 64, 0.75)));
}

TEST_CASE("property: on any GPU, the solution passes and the stage before it does not") {
  std::mt19937_64 random(2);  // NOLINT(bugprone-random-generator-seed): must repeat
  std::uniform_real_distribution<double> unit(0, 1);
  for (int repeat = 0; repeat < 500; ++repeat) {
    const double solution = std::pow(10, -4 + 3 * unit(random));
    const double previous = solution * 2 * std::pow(500, unit(random));
    const double noise = 0.05 * unit(random);
    CHECK(simulate({previous, solution, solution}, noise, random) == verdict::pass);
    CHECK(simulate({previous, solution, previous}, noise, random) == verdict::too_slow);
    CHECK(simulate({previous, solution, std::sqrt(previous * solution)}, noise, random) ==
          verdict::too_slow);
  }
}

TEST_CASE("property: heavy noise may leave a verdict open, but does not turn it round") {
  std::mt19937_64 random(3);  // NOLINT(bugprone-random-generator-seed): must repeat
  int open = 0;
  for (int repeat = 0; repeat < 300; ++repeat) {
    const verdict of_solution = simulate({4, 1, 1}, 0.4, random);
    CHECK(of_solution != verdict::too_slow);
    CHECK(simulate({4, 1, 4}, 0.4, random) != verdict::pass);
    open += of_solution == verdict::inconclusive ? 1 : 0;
  }
  CHECK(open > 0);
}

TEST_CASE("another input allows a quarter more than the threshold did, and at least 1.5 times") {
  CHECK(slack_on_other_inputs({.speed = speed_report{100, 2, 1, 50, 25}}) == 5);
  CHECK(slack_on_other_inputs({.gains = modelled_gains{3, 2.9, 3}}) == 1.5);
}
