// The `main` of every lesson's check program.
#include <CLI/CLI.hpp>
#include <doctest/doctest.h>
#include <nlohmann/json.hpp>
#include <sys/prctl.h>

#include <csignal>
#include <random>
#include <utility>

#include "judge/check/sanitizer.hpp"
#include "judge/check/session.hpp"
#include "judge/check/verdict_listener.hpp"
#include "judge/verdict_json.hpp"
#include "system/in_parallel.hpp"
#include "system/process_tree.hpp"

namespace clinic {
namespace {

struct options {
  fs::path lesson;
  std::vector<fs::path> candidates;
  std::vector<fs::path> experiments;
  std::string suite;
  std::string sandbox = R"([[], [], ""])";
  int focus = 0;
  int up_to = 0;
  bool faults_only = false;
  std::uint64_t seed = std::random_device()();
  bool json = false;
  bool simulate = false;
};

int run_suite(const options& given, int argc, char** argv) {
  doctest::Context tests(argc, argv);
  if (given.suite.empty())
    tests.addFilter("test-case", "stage *");
  else
    tests.addFilter("test-suite", given.suite.c_str());
  tests.setOption("no-breaks", true);
  tests.setOption("no-intro", true);
  tests.setOption("quiet", given.json);
  return tests.run();
}

void reply(const nlohmann::json& line) {
  std::cout << reply_marker << to_text(line) << '\n' << std::flush;
}

void print_verdict(const options& given, std::size_t candidate, const stage_result& result) {
  if (given.json) {
    reply({{"program", candidate}, {"stage", result}});
  } else {
    std::cout << "stage " << result.number << ", " << name_of(result.outcome) << ": "
              << result.reason << '\n';
    for (const std::string& note : result.notes) std::cout << "  " << note << '\n';
  }
  std::cout.flush();
}

std::string last_counts(session& judging) {
  try {
    return judging.programs().counts(yours);
  } catch (const stage_ended&) {
    return "{}";  // the verdict stands without them
  }
}

// A later line about a stage takes the place of an earlier one. Tells whether any has failed.
bool sanitize_group(session& judging, const options& given, std::size_t first,
                    const std::vector<judged_program>& group) {
  std::vector<std::vector<stage_result>> amended(group.size());
  in_parallel(group.size(), [&](std::size_t i) { amended[i] = sanitize(judging, group[i]); });
  bool has_failed = false;
  for (std::size_t i = 0; i < group.size(); ++i) {
    for (const stage_result& result : amended[i]) {
      has_failed = has_failed || is_failure(result.outcome);
      if (is_failure(result.outcome) || !result.notes.empty())
        print_verdict(given, first + i, result);
    }
    if (given.json) reply({{"finished", first + i}});
  }
  return has_failed;
}

int judge_candidates(session& judging, const options& given, int argc, char** argv) {
  std::size_t index = 0;
  std::vector<judged_stage> stages;
  on_each_verdict([&](stage_result result) {
    if (result.simulated && !result.gains && !judging.small_workloads().empty())
      result.counts = last_counts(judging);
    stages.push_back({result, judging.small_workloads(), judging.failed_workload()});
    print_verdict(given, index, result);
  });

  std::vector<std::string> everyone;
  if (given.faults_only) judging.leave_out_speed();
  for (int stage = 0; stage <= judging.lesson().last_solved_stage() && !given.faults_only; ++stage)
    everyone.push_back(stage_variant(stage));
  if (given.up_to > 0) {
    judging.focus_on(given.up_to);
    judging.end_after(given.up_to);
  }
  if (given.focus > 0) {
    // The student's file is still compiling. Start the others meanwhile, then wait for the word.
    judging.focus_on(given.focus);
    if (judging.can_run()) judging.programs().start(everyone);
    if (std::cin.get() == EOF) return 0;
  }

  everyone.push_back(yours);
  const auto words = nlohmann::json::parse(given.sandbox);
  const sandbox box{words.at(0).get<command_line>(), words.at(1).get<command_line>(), words.at(2)};
  // Only `clinic` can sort out the lines about several programs.
  const std::size_t group_size = given.json ? sanitized_at_once(judging) : 1;
  std::vector<judged_program> group;
  int status = 0;
  for (; index < given.candidates.size(); ++index) {
    if (given.json) reply({{"began", index}});
    const fs::path candidate = fs::absolute(given.candidates[index]);
    judging.take_up(candidate, box);
    if (judging.can_run()) judging.programs().start(everyone);
    status |= run_suite(given, argc, argv);
    group.push_back({candidate, box, std::exchange(stages, {})});

    const bool is_last = index + 1 == given.candidates.size();
    if (is_last) judging.programs().kill_all();
    if (!is_last && group.size() < group_size) continue;
    if (sanitize_group(judging, given, index + 1 - group.size(), group)) status = 1;
    group.clear();
  }
  return status;
}

int run_other_suite(const options& given, int argc, char** argv) {
  on_each_verdict([&](const stage_result& result) {
    if (given.json && result.outcome != verdict::pass) reply({{"error", result.reason}});
  });
  return run_suite(given, argc, argv);
}

int check(int argc, char** argv) {
  options given;
  CLI::App app("Judges programs of one lesson. Options that start with --dt- go to doctest.");
  app.allow_extras();
  app.add_option("--lesson", given.lesson, "The lesson's folder")->required();
  auto* what = app.add_option_group("what to run")->require_option(1);
  what->add_option("--yours", given.candidates, "A program to judge; may be repeated");
  what->add_option("--suite", given.suite, "oracle or benchmark");
  app.add_option("--experiment", given.experiments, "A program for the benchmark, by file name");
  app.add_option("--sandbox", given.sandbox, "The words around those programs, in JSON");
  app.add_option("--seed", given.seed, "Repeats an earlier check's inputs");
  app.add_option("--focus", given.focus, "Waits for a line of input, and times no earlier stage");
  app.add_option("--up-to", given.up_to, "Times only this stage, and judges no later one");
  app.add_flag("--faults-only", given.faults_only, "Times nothing, and needs no other program");
  app.add_flag("--simulate", given.simulate, "The programs are built for the simulator");
  app.add_flag("--json", given.json, "Prints JSON lines, for clinic");
  CLI11_PARSE(app, argc, argv);

  const lesson judged = load_lesson(fs::canonical(given.lesson));
  const bool uses_gpu = judged.needs_gpu && given.suite != "oracle";
  const fs::path here = fs::read_symlink("/proc/self/exe").parent_path();
  session judging(judged,
                  given.simulate ? simulated_gpu(judged.sms_in_simulator())
                  : uses_gpu     ? find_gpu()
                                 : std::nullopt,
                  given.simulate ? here / "simulated" : here, given.seed);
  for (const fs::path& program : given.experiments)
    judging.programs().add(program.filename(), program);
  return given.suite.empty() ? judge_candidates(judging, given, argc, argv)
                             : run_other_suite(given, argc, argv);
}

}  // namespace
}  // namespace clinic

int main(int argc, char** argv) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  try {
    const clinic::supervisor children;
    return clinic::check(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
