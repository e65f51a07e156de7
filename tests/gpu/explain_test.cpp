// What the stored traces cannot show: that tracing itself works. These need a GPU.
#include "cli/classroom.hpp"
#include "cli/needs_counts.hpp"
#include "course/course.hpp"
#include "program/device.hpp"

using namespace clinic;

namespace {

const bool no_gpu = !find_gpu();

// Each trace is kept, so that a failure can be looked into with `explain --trace` and no GPU.
nlohmann::json explained(const words& arguments) {
  fs::path trace = fs::path(CLINIC_BINARY_DIR) / "gpu-traces" / "trace";
  fs::create_directories(trace.parent_path());
  for (const fs::path word : arguments) trace += "_" + word.filename().string();
  trace += ".json";
  command_line command{clinic_program, "--work", scratch_dir / "gpu work", "explain", "--json",
                       "--save",       trace};
  command.insert(command.end(), arguments.begin(), arguments.end());
  const outcome done = run_program(command);
  REQUIRE_MESSAGE(done.status == 0, done.err);
  return done.document();
}

std::string first_finding(const nlohmann::json& document) {
  return document["findings"].empty() ? "none" : document["findings"][0]["id"].get<std::string>();
}

// Only counters show the conflicts that these solutions have, and their chapters tell of.
bool is_clean(const lesson& of, const std::string& finding) {
  return finding == "none" ||
         (finding == "bank-conflicts" && (of.number() == 4 || of.number() == 29));
}

void check_stopwatch(const nlohmann::json& document) {
  const double by_cupti = document["parts"]["kernels"];
  if (document["kernels"].size() != 1 || by_cupti < 1e-3) return;
  const double ratio = document["stopwatch_seconds"].get<double>() / by_cupti;
  MESSAGE(document["label"].get<std::string>(), ": stopwatch over CUPTI is ", ratio, " at ",
          milliseconds(by_cupti));
  CHECK(std::abs(ratio - 1) < 0.03);
}

// A subcase for each, so that `--subcase` can pick lessons from a run of many minutes.
void for_each_lesson(void (*check)(const lesson&)) {
  for (const lesson& each : lessons_in(source_dir)) {
    SUBCASE(each.id.c_str()) { check(each); }
  }
}

void check_starter_and_solution(const lesson& of) {
  if (of.id == "18_capstone") return;
  const auto stage =
      std::ranges::find_if(of.stages, [](const stage_info& one) { return !one.cures.empty(); });
  REQUIRE(stage != of.stages.end());

  for (const std::string counters : {"--no-counters", "--counters"}) {
    CAPTURE(counters);
    const auto starter = explained({of.id, "--variant", "starter", counters});
    if (counters == "--counters" || !needs_counts(of))
      CHECK_MESSAGE(std::ranges::count(stage->cures, first_finding(starter)) == 1,
                    first_finding(starter));
    check_stopwatch(starter);
    const auto solution = explained({of.id, "--variant", "solution", counters});
    CHECK_MESSAGE(is_clean(of, first_finding(solution)), first_finding(solution));
    check_stopwatch(solution);
  }
}

void check_later_stages(const lesson& of) {
  if (of.number() < 19 || of.last_stage() == 1) return;
  const auto found = [&](const std::string& variant, int stage) {
    return first_finding(
        explained({of.id, "--variant", variant, "--stage", std::to_string(stage), "--counters"}));
  };
  for (const stage_info& stage : of.stages) {
    if (stage.number == 1 || stage.cures.empty()) continue;
    CAPTURE(stage.number);
    const std::string before = found(stage_variant(stage.number - 1), stage.number);
    CHECK_MESSAGE(std::ranges::count(stage.cures, before) == 1, before);
  }
  const std::string left = found("solution", of.last_stage());
  CHECK_MESSAGE(is_clean(of, left), left);
}

}  // namespace

TEST_CASE("each starter shows the first cause that its lesson cures, and each solution none" *
          doctest::skip(no_gpu)) {
  for_each_lesson(check_starter_and_solution);
}

TEST_CASE("with counters, each later stage's cause is named, and the solution has none" *
          doctest::skip(no_gpu)) {
  for_each_lesson(check_later_stages);
}

TEST_CASE("mending one of the capstone's flaws uncovers the next" * doctest::skip(no_gpu)) {
  for (const auto& [variant, id] : {std::pair{"starter", "tiny-copies"},
                                    {"stage1", "contended-atomics"},
                                    {"stage2", "local-memory"},
                                    {"solution", "none"}})
    CHECK(first_finding(explained({"18_capstone", "--variant", variant})) == id);
}

TEST_CASE("programs that know nothing of the course are explained too" * doctest::skip(no_gpu)) {
  const std::string bin = CLINIC_BINARY_DIR "/bin/";
  CHECK(first_finding(explained({"--", bin + "one_block"})) == "small-grid");
  CHECK(first_finding(explained({"--", bin + "debug_build"})) == "debug-code");
  CHECK(first_finding(explained({"--", bin + "scratch_each_step"})) == "pageable-copies");
  CHECK(first_finding(explained({"--range", "solve", "--", bin + "scratch_each_step"})) ==
        "repeated-allocation");
}
