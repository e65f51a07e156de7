#include <regex>

#include "commands/commands.hpp"
#include "doctor/examination.hpp"
#include "judging/background.hpp"

namespace clinic {
namespace {

struct tally {
  int passed = 0;
  int failed = 0;
  int skipped = 0;
  int no_effect = 0;
  std::size_t left_out = 0;
  std::string ctest_output{};  // if a test failed
  nlohmann::json verdicts = nlohmann::json::array();
};

// How a known verdict is shown, and what it counts as.
struct standing {
  std::string mark;
  style colour;
  int tally::* counter;
};

standing standing_of(agreement found) {
  if (found == agreement::holds) return {"ok", style::green, &tally::passed};
  if (found == agreement::untestable) return {"skipped", style::yellow, &tally::skipped};
  if (found == agreement::no_effect) return {"no-effect", style::yellow, &tally::no_effect};
  return {"FAILED", style::red, &tally::failed};
}

void build_ahead(context& clinic, const std::vector<const lesson*>& lessons) {
  try {
    clinic.build_whole_lessons(lessons);
  } catch (const bad_input&) {  // the errors go into the report, after the verdicts before them
    fmt::print("Not all of the lessons build, so each is built in its turn.\n");
  }
}

// Those labelled `verdicts` only lead back here.
void run_ctest(context& clinic, bool in_full, tally& count) {
  clinic.build().make({"clinic_tests"}, clinic.gpu());
  const int failed_before = count.failed;
  const finished done =
      run_to_end({"ctest", "--test-dir", clinic.build().folder(), "--output-on-failure",
                  "--no-tests=error", "--label-exclude", in_full ? "verdicts" : "verdicts|slow"},
                 3600, [&](const std::string& line) {
                   static const std::regex result(R"(^ *\d+/\d+ Test +#)");
                   fmt::print("{}\n", line);
                   std::fflush(stdout);
                   if (!std::regex_search(line.substr(0, 40), result)) return;
                   ++(contains(line, " Passed ")  ? count.passed
                      : contains(line, "Skipped") ? count.skipped
                                                  : count.failed);
                 });
  if (!done.succeeded() && count.failed == failed_before) ++count.failed;
  if (!done.succeeded()) count.ctest_output = done.output;
}

std::string expected_text(const expectation& expected) {
  return trimmed(fmt::format("{} {}", expected.outcome ? name_of(*expected.outcome) : "any failure",
                             expected.reason_part));
}

std::string details(const known_verdict& tried) {
  const stage_result& result = tried.result;
  if (tried.found == agreement::refuted || tried.found == agreement::inconclusive)
    return fmt::format("{}\n          expected: {}", result.reason, expected_text(tried.expected));
  if (tried.found == agreement::no_effect) return "even the solution gains too little here";
  if (result.speed && result.outcome != verdict::wrong)
    return fmt::format("{}x, {}x needed", rounded(result.speed->speedup),
                       rounded(result.speed->needed));
  if (result.gains)
    return fmt::format("modelled {}x, {}x needed", rounded(result.gains->yours),
                       rounded(result.gains->needed));
  return is_failure(result.outcome) ? lines_of(result.reason).at(0).substr(0, 70) : "";
}

// A sample is the first wrong answer and the last right one.
std::vector<patch> answers_to_try(const lesson& of, bool in_full) {
  const std::vector<patch> known = test_answers(of);
  return in_full || known.size() <= 2 ? known : std::vector{known.front(), known.back()};
}

// Simulated verdicts are not timed, so later lessons' answers can compile on the idle cores.
std::future<void> compile_ahead(context& clinic, const lesson& of, bool in_full) {
  return std::async(std::launch::async, in_background, [&clinic, &of, in_full] {
    clinic.build_patches(of, in_full ? all_patches(of) : answers_to_try(of, in_full));
  });
}

void try_lesson(context& clinic, const lesson& of, bool in_full, tally& count) {
  const std::vector<patch> answers = answers_to_try(of, in_full);
  count.left_out += test_answers(of).size() - answers.size();
  const auto built = clinic.build_patches(of, in_full ? experiments(of) : std::vector<patch>{});
  for (const built_program& program : built) {
    ++(program.ok() ? count.passed : count.failed);
    if (program.ok()) continue;
    fmt::print("{} {}", styled("FAILED", style::red), program.errors);
    count.verdicts.push_back({{"lesson", of.id}, {"errors", program.errors}});
  }

  fmt::print("{}\n", styled(of.id + (clinic.simulates(of) ? ", simulated" : ""), style::bold));
  int not_run = 0;
  for (const known_verdict& tried : judge_known(clinic, of, answers)) {
    const auto [mark, colour, counter] = standing_of(tried.found);
    ++(count.*counter);
    count.verdicts.push_back({{"lesson", of.id},
                              {"variant", tried.variant},
                              {"failed", counter == &tally::failed},
                              {"expected", expected_text(tried.expected)},
                              {"stage", tried.result}});
    count.verdicts.back()["stage"].erase("counts");
    if (tried.result.outcome == verdict::not_run) {
      ++not_run;
      continue;
    }
    const std::string padded = fmt::format("{:<7}", mark);
    fmt::print("  {}\n",
               trimmed(fmt::format("{} {:<{}} stage {}  {:<12} {}", styled(padded, colour),
                                   tried.variant, 33 - padded.size(), tried.result.number,
                                   name_of(tried.result.outcome), printable(details(tried)))));
  }
  if (not_run > 0)
    fmt::print("  {} {} verdicts that need a GPU; their programs compile\n",
               styled("skipped", style::yellow), not_run);
  std::fflush(stdout);
}

// All that is needed to look into a failure on a machine that one does not have.
fs::path write_report(context& clinic, const arguments& given, const tally& count) {
  nlohmann::json report{{"format", 1},
                        {"version", given.version},
                        {"verdicts", count.verdicts},
                        {"ctest", count.ctest_output}};
  for (const auto examine : {examine_gpu, examine_toolchain, examine_tools})
    for (const observation& seen : examine(clinic))
      report["machine"].push_back({{"subject", seen.subject}, {"found", seen.found}});
  if (const auto& gpu = clinic.gpu())
    report["device"] = {{"name", gpu->name},
                        {"architecture", gpu->architecture},
                        {"sm_count", gpu->sm_count},
                        {"l2_bytes", gpu->l2_bytes},
                        {"memory_bytes", gpu->memory_bytes}};
  const fs::path file = clinic.build().folder() / "selftest-report.json";
  write_file(file, to_text(report, 1) + '\n');
  return file;
}

}  // namespace

int selftest_command(context& clinic, const arguments& given) {
  const auto lessons = clinic.course().find_all(given.lessons);
  tally count;
  const auto is_simulated = [&](const lesson* each) { return clinic.simulates(*each); };
  const bool in_full =
      given.all || !given.lessons.empty() || std::ranges::none_of(lessons, is_simulated);
  if (lessons.size() > 1) build_ahead(clinic, lessons);
  if (given.lessons.empty()) run_ctest(clinic, in_full, count);
  std::vector<std::future<void>> compiling;
  const bool works_ahead = lessons.size() > 1 && std::ranges::all_of(lessons, is_simulated);
  for (std::size_t i = 0; i < lessons.size(); ++i) {
    const lesson* each = lessons[i];
    while (works_ahead && compiling.size() < std::min(i + 3, lessons.size()))
      compiling.push_back(compile_ahead(clinic, *lessons[compiling.size()], in_full));
    if (works_ahead) {
      const status_line status("Compiling variants of " + each->id);
      compiling[i].wait();  // its errors come again below
    }
    try {
      try_lesson(clinic, *each, in_full || !is_simulated(each), count);
    } catch (const bad_input& error) {  // such as a lesson that this toolkit does not build
      count.verdicts.push_back({{"lesson", each->id}, {"errors", error.what()}});
      throw bad_input(fmt::format("{}\nTo report this, attach {}", error.what(),
                                  shown(write_report(clinic, given, count))));
    }
  }
  if (count.left_out > 0)
    fmt::print("\nThat was a sample. For the other {} known answers, and the slowest tests: {}\n",
               count.left_out, typed("selftest --all-answers"));
  if (count.failed > 0)
    fmt::print(
        "\nTo report a failure, attach {}\nIt describes this machine, and has every verdict.\n",
        shown(write_report(clinic, given, count)));
  fmt::print("\n{} passed, {} failed, {} skipped{}\n", count.passed, count.failed, count.skipped,
             count.no_effect > 0 ? fmt::format(", {} no-effect", count.no_effect) : "");
  return count.failed == 0 ? all_well : stage_failed;
}

}  // namespace clinic
