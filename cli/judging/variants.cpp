#include "judging/variants.hpp"

#include "course/recording.hpp"
#include "explain/trace/simulated.hpp"
#include "judge/task.hpp"
#include "judge/verdict_json.hpp"
#include "judging/fault_checks.hpp"
#include "system/console.hpp"

namespace clinic {
namespace {

using nlohmann::json;

fs::path compiled(context& clinic, const lesson& of, const std::string& variant) {
  const built_program program = clinic.build_variant(of, variant);
  require_built(program);
  return program.path;
}

std::string remote_output(context& clinic, const command_line& arguments) {
  const finished done = run_remotely(clinic, arguments);
  if (!done.succeeded())
    throw stage_ended(done.status == stage_failed ? verdict::broken : verdict::not_run,
                      "on " + clinic.remote().name + "; see above");
  return done.output;
}

// The student's edits are still compiled, since their errors can be told without a GPU.
std::pair<json, std::string> from_recording(context& clinic, const lesson& of,
                                            const std::string& variant, const char* part) {
  if (variant == "yours") clinic.progress();
  if (variant == "yours" ? clinic.work().is_edited(of) : !stage_of_variant(of, variant))
    compiled(clinic, of, variant);
  const std::string name = stage_variant(stage_of_variant(of, variant).value_or(0));
  const std::vector<recording> runs = all_recordings(of, clinic.work().root());
  if (runs.empty())
    throw stage_ended(verdict::not_run,
                      "it compiles, but there is no GPU here to run it, and no recorded run.");
  const recording& run = *std::ranges::min_element(runs, {}, &recording::stale);
  if (!run.document.at(part).contains(name))
    throw stage_ended(verdict::not_run, "there is no GPU here, and no recorded run of " + name);
  return {run.document[part][name],
          name + ", " + run.label + (variant == "yours" ? "; your edits do not show in it" : "")};
}

std::string tables_text(const json& tables) {
  std::string text;
  for (const table& each : tables.get<std::vector<table>>()) text += '\n' + to_text(each);
  return text;
}

// Real times give the simulator's costs a scale, where they are of the very same code.
std::string recorded_beside(context& clinic, const lesson& of, const std::string& variant) {
  const auto stage =
      variant == "yours" && !clinic.work().is_edited(of) ? 0 : stage_of_variant(of, variant);
  const std::string name = stage ? stage_variant(*stage) : "";
  for (const recording& run : all_recordings(of, clinic.work().root()))
    if (!run.stale && run.document.at("symptom").contains(name))
      return '\n' +
             styled(wrapped("The " + name + " at full size, " + run.label + ":", 0), style::faint) +
             tables_text(run.document["symptom"][name]);
  return "";
}

}  // namespace

std::string symptom_text(context& clinic, const lesson& of, const std::string& variant) {
  if (clinic.is_remote())
    return printable(remote_output(clinic, {"run", of.id, "--variant", variant}));
  if (!clinic.can_measure(of)) {
    const auto [tables, label] = from_recording(clinic, of, variant, "symptom");
    const std::string why = clinic.simulates(of) ? "This lesson is too large to simulate"
                                                 : "With no GPU here, programs are not-run";
    return styled(wrapped(why + ". This is the " + label + ".", 0), style::yellow) +
           tables_text(tables);
  }

  const bool is_simulated = clinic.simulates(of);
  const command_line program{compiled(clinic, of, variant)};
  const status_line status((is_simulated ? "Simulating " : "Running ") + of.id);
  const finished done =
      run_capped(is_simulated ? in_simulator(of, false) + program : program, 6 * of.time_limit);
  if (done.succeeded())
    return printable(done.output) + (is_simulated ? recorded_beside(clinic, of, variant) : "");
  throw stage_ended(
      is_simulated && done.status == not_judged ? verdict::inconclusive : verdict::broken,
      fmt::format("the program {}\n{:.4000}", done.ending(), trimmed(done.output)));
}

traced_variant trace_variant(context& clinic, const lesson& of, const std::string& variant,
                             int stage, bool with_counters) {
  if (!of.needs_gpu)
    throw stage_ended(verdict::not_run, of.id + " uses no GPU, so there is nothing to trace.");
  json document;
  std::string label = variant;
  if (clinic.is_remote()) {
    document = json::parse(remote_output(
        clinic, {"explain", of.id, "--variant", variant, "--stage", std::to_string(stage), "--save",
                 "-", with_counters ? "--counters" : "--no-counters"}));
  } else if (clinic.can_measure(of)) {
    const fs::path program = compiled(clinic, of, variant);
    const json own = own_workload(clinic, of, stage);
    command_line options{"--profile"};
    if (!own.is_null()) options.push_back(own.dump());
    document = clinic.simulates(of) ? simulate_lesson_trace(of, program, options)
                                    : capture_lesson_trace(clinic.tracing(), of, program, options);
    if (!own.is_null())
      document["notes"].push_back(fmt::format("this is the input that stage {} times: {}", stage,
                                              describe(workload{own["job"], own["size"]})));
  } else {
    std::tie(document, label) = from_recording(clinic, of, variant, "traces");
    document["recorded"] = label;
    document["notes"].push_back((clinic.simulates(of)
                                     ? "this lesson is too large to simulate, so this is the "
                                     : "there is no GPU here, so this is the ") +
                                label);
  }
  const bool recorded = document.contains("recorded");
  if (recorded)
    label = document["recorded"].get<std::string>().substr(
                0, document["recorded"].get<std::string>().find(',')) +
            " (recorded)";
  return {document,
          explanation(of.id + ", " + label, load_trace(document), clinic.course().lessons(), &of),
          recorded};
}

std::optional<top_finding> find_top_finding(context& clinic, const lesson& of, int stage) {
  if (!of.needs_gpu || !(clinic.is_remote() || clinic.can_measure(of))) return std::nullopt;
  try {
    const traced_variant traced = trace_variant(clinic, of, "yours", stage);
    const auto& causes = traced.explained.diagnosed.causes;
    if (traced.recorded || causes.empty()) return std::nullopt;
    return top_finding{causes.front().id, traced.explained.sentence(causes.front())};
  } catch (const std::runtime_error&) {
    return std::nullopt;  // a verdict or a hint stands without it, and `clinic explain` tells why
  }
}

checked_lesson check_variant(context& clinic, const lesson& of, const std::string& variant,
                             std::optional<std::uint64_t> seed) {
  progress* record = variant == "yours" ? &clinic.progress() : nullptr;
  const std::string state = clinic.work().state(of);
  checked_lesson checked;
  if (clinic.is_remote()) {
    command_line arguments{"check", of.id, "--variant", variant, "--json"};
    if (seed) arguments = arguments + command_line{"--seed", std::to_string(*seed)};
    const json document = json::parse(run_remotely(clinic, arguments).output, nullptr, false);
    if (!document.is_object())
      throw bad_input("no verdict came from " + clinic.remote().name + "; see above");
    checked.results = document.at("lessons").at(0).at("stages").get<lesson_results>();
    checked.device = document.at("device");
  } else {
    checked.results = judge(clinic, of, {clinic.build_variant(of, variant)}, {seed}).front();
    check_for_faults(clinic, of, variant, checked.results);
    if (clinic.gpu() && !clinic.simulates(of)) checked.device = {{"name", clinic.device_name()}};
  }
  if (record != nullptr) record->record(of, state, checked.results);
  return checked;
}

bool shows_findings(context& clinic, const lesson& of) {
  return !of.withholds_findings && (of.suspects.empty() || clinic.progress().diagnosed(of));
}

void add_top_finding(context& clinic, const lesson& of, lesson_results& results) {
  const auto slow = std::ranges::find(results, verdict::too_slow, &stage_result::outcome);
  if (slow == results.end() || !clinic.progress().diagnosed(of) || of.withholds_findings) return;
  if (const auto found = find_top_finding(clinic, of, slow->number))
    slow->notes.push_back("top finding, " + found->sentence);
}

}  // namespace clinic
