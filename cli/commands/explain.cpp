#include <unistd.h>

#include "commands/commands.hpp"
#include "explain/trace/simulated.hpp"
#include "explain/views/chrome_trace.hpp"
#include "explain/views/comparison.hpp"
#include "explain/views/page.hpp"
#include "judging/counter_run.hpp"
#include "pages/pages.hpp"
#include "system/scratch_folder.hpp"

namespace clinic {
namespace {

using nlohmann::json;

bool can_ask(const arguments& given) {
  return !given.json && given.save != "-" && isatty(STDIN_FILENO) != 0 &&
         isatty(STDOUT_FILENO) != 0;
}

stored_trace trace_program(context& clinic, const arguments& given, const command_line& program) {
  if (!clinic.gpu())
    throw stage_ended(
        verdict::not_run,
        "tracing needs a GPU, and there is none here. With its source, you can run: " +
            typed("explain FILE.cu"));
  stored_trace traced = capture_trace(clinic.tracing(), program, given.range);
  add_counters(clinic.build().sources(), traced, program, given.counters, can_ask(given));
  return traced;
}

stored_trace trace_sources(context& clinic, const arguments& given,
                           const std::vector<fs::path>& files) {
  const bool simulates = clinic.mode() == simulation_mode::always ||
                         (clinic.mode() == simulation_mode::without_gpu && !clinic.gpu());
  if (simulates && !given.range.empty())
    throw bad_input("the simulator sees no NVTX ranges; leave out --range");
  if (!simulates && !clinic.gpu())
    throw stage_ended(verdict::not_run, "there is no GPU here; leave out --no-simulate.");
  if (!simulates) clinic.tracing();  // so that the build is for this GPU

  const scratch_folder scratch(scratch_folder::temporary("explain"));
  const fs::path path = scratch.path() / files.front().stem();
  require_built((simulates ? build_for_simulator : build_for_gpu)(clinic.build(), files, path));
  const command_line program = command_line{path} + given.program;
  stored_trace traced = simulates ? simulate_trace(program, given.simulate_for)
                                  : trace_program(clinic, given, program);
  traced.header["command"][0] = shown(files.front());
  return traced;
}

explanation explain_stored(context& clinic, const arguments& given, stored_trace traced) {
  if (given.bytes > 0) traced.header["account"]["bytes"] = given.bytes;
  trace run = load_trace(std::move(traced));
  const std::string label = run.command.at(0) + (run.range.empty() ? "" : ", range " + run.range);
  return {label, std::move(run), clinic.course().lessons()};
}

int stage_wanted(context& clinic, const arguments& given, const lesson& of) {
  if (given.stage == 0 && given.variant != "yours") return 1;
  return clinic.stage_or_current(of, given.stage).number;
}

stored_trace trace_wanted(context& clinic, const arguments& given, const lesson* chosen,
                          std::string& label) {
  if (chosen != nullptr) {
    traced_variant traced =
        trace_variant(clinic, *chosen, given.variant, stage_wanted(clinic, given, *chosen),
                      given.counters.value_or(true));
    label = traced.explained.label;
    stored_trace stored = split_trace(std::move(traced.document));
    // A lesson's program has no side effects.
    if (!traced.recorded && !clinic.is_remote() && !clinic.simulates(*chosen))
      add_counters(clinic.build().sources(), stored, stored.header.at("command"),
                   given.counters.value_or(true), given.counters.has_value() && can_ask(given));
    return stored;
  }
  if (clinic.is_remote())
    throw bad_input(
        "--remote is for lessons. Trace a program of your own on that host, with --save FILE");
  stored_trace traced = !given.files.empty()  ? trace_sources(clinic, given, given.files)
                        : given.trace.empty() ? trace_program(clinic, given, given.program)
                                              : read_trace(given.trace);
  if (given.bytes > 0) traced.header["account"]["bytes"] = given.bytes;
  return traced;
}

std::string how_to_get_findings(const lesson& of) {
  const std::string asking = typed(fmt::format("explain {} --findings", of.typed_name()));
  return "The findings are left out, so that you can find the cause yourself" +
         (of.withholds_findings || of.suspects.empty()
              ? ""
              : " with `" + typed(fmt::format("diagnose {}", of.typed_name())) + '`') +
         ". To see them anyway: " + asking;
}

void require_sense(const arguments& given, bool is_lesson) {
  if (!is_lesson && (!given.lesson.empty() || given.variant != "yours" || given.stage != 0))
    throw bad_input("explain takes a lesson or a program, not both");
  if (given.lesson.ends_with(".py"))
    throw bad_input("a program goes after `--`: " +
                    typed("explain -- python " + shell_word(given.lesson)));
  if (!given.trace.empty() && !given.files.empty())
    throw bad_input(
        "explain takes a trace or a program, not both. To compare them, use --baseline");
  if (given.program.empty() && given.files.empty() && !given.range.empty())
    throw bad_input("--range is for a program of your own: " +
                    typed("explain --range NAME -- PROGRAM"));
  std::vector<fs::path> inputs = given.files;
  inputs.insert(inputs.end(), given.program.begin(), given.program.end());
  inputs.push_back(given.baseline);
  require_own_files({given.save == "-" ? "" : given.save, given.html, given.perfetto}, inputs);
  // Storing a trace over itself loses nothing.
  require_own_files({given.html, given.perfetto}, {given.trace});
}

}  // namespace

int explain_command(context& clinic, const arguments& given) {
  const bool is_lesson = given.program.empty() && given.trace.empty() && given.files.empty();
  require_sense(given, is_lesson);
  const lesson* chosen = is_lesson ? &clinic.lesson_or_current(given.lesson) : nullptr;
  std::vector<explanation> runs;
  if (!given.baseline.empty())
    runs.push_back(explain_stored(clinic, given,
                                  has_extension(given.baseline, ".cu")
                                      ? trace_sources(clinic, given, {given.baseline})
                                      : read_trace(given.baseline)));

  std::string label;
  stored_trace traced = trace_wanted(clinic, given, chosen, label);
  if (given.save == "-") return fmt::print("{}", trace_text(traced)), all_well;
  if (!given.save.empty()) save_trace(traced, given.save);
  const json header = traced.header;
  const bool is_starter =
      given.variant == "starter" || (header.contains("recorded") && given.variant == "yours");
  if (chosen != nullptr && !given.html.empty() && !is_starter && runs.empty())
    runs.push_back(
        trace_variant(clinic, *chosen, "starter", stage_wanted(clinic, given, *chosen)).explained);
  runs.push_back(chosen != nullptr ? explanation(label, load_trace(std::move(traced)),
                                                 clinic.course().lessons(), chosen)
                                   : explain_stored(clinic, given, std::move(traced)));
  explanation& now = runs.back();
  now.suggests_counters = !header.contains("counters_declined");

  const bool withholds = chosen != nullptr && !given.findings && !given.json &&
                         (is_starter || given.variant == "yours") &&
                         !shows_findings(clinic, *chosen);
  if (withholds)
    for (explanation& each : runs) each.withhold_findings(how_to_get_findings(*chosen));

  std::optional<comparison> compared;
  const std::string title = chosen != nullptr ? chosen->title : now.label;
  if (!given.baseline.empty()) {
    compared.emplace(runs.front(), now, given.tolerance / 100);
    runs.front().label.insert(0, "Before: ");
    if (!given.json) now.label.insert(0, "After: ");
  }
  if (!given.html.empty())
    write_file(given.html,
               render_page(clinic.build().sources(), "explain",
                           explanation_page(title, runs,
                                            compared ? compared->tables() : std::vector<table>{})));
  if (!given.perfetto.empty()) write_file(given.perfetto, chrome_trace(now));
  if (given.json) {
    json summary = to_document(now);
    summary["recorded"] = header.contains("recorded");
    if (header.contains("counts")) summary["counts"] = header["counts"];
    if (compared) summary["comparison"] = compared->document();
    print_json(std::move(summary));
  } else {
    fmt::print(
        "{}\n{}", evidence_text(now),
        withholds ? wrapped(now.diagnosed.remark, 0) : bottlenecks_text(now) + findings_text(now));
    if (compared) fmt::print("\n{}", compared->text());
    if (!given.html.empty()) fmt::print("\nThe page is in {}\n", given.html.string());
  }
  if (!compared) return all_well;
  return compared->outcome == "slower"         ? stage_failed
         : compared->outcome == "inconclusive" ? not_judged
                                               : all_well;
}

}  // namespace clinic
