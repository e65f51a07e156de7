#include "explain/trace/simulated.hpp"

#include "explain/trace/capture.hpp"
#include "explain/trace/compiled_code.hpp"
#include "explain/trace/sources.hpp"
#include "program/profile.hpp"
#include "simulator/hooks.hpp"
#include "simulator/model/virtual_gpu.hpp"
#include "system/console.hpp"
#include "system/scratch_folder.hpp"

namespace clinic {
namespace {

using nlohmann::json;

json simulated_document(json counts, const command_line& command, const fs::path& program,
                        const std::string& range) {
  namespace model = simulator::model;
  json events = tidy_events(std::move(counts.at("events")), range);
  counts.erase("events");
  json placed = std::move(counts["placement"]);
  counts.erase("placement");
  if (range.empty())  // the simulator's own, around everything
    std::erase_if(events.get_ref<json::array_t&>(),
                  [](const json& each) { return each["kind"] == "range"; });

  const int sms = counts.at("sm_count");
  const double cycles = 1e6 * model::cycles_per_cost * sms;
  std::vector<std::string> notes = counts.at("notes");
  const json code =
      compiled_code({program}, split_trace({{"format", 1}, {"events", events}}).events,
                    model::architecture, notes);
  return {
      {"format", 1},
      {"simulated", true},
      {"device", simulated_gpu(sms)},
      {"limits", gpu_limits{model::memory_rate * cycles, model::link_rate * cycles,
                            model::link_rate_both_ways * cycles, 32 * model::issue_rate * cycles}},
      {"command", command},
      {"range", range},
      {"events", std::move(events)},
      {"code", code},
      {"account", json::object()},
      {"sources", counted_sources(counts)},
      {"counts", counts},
      {"placement", std::move(placed)},
      {"notes", notes}};
}

}  // namespace

json simulate_lesson_trace(const lesson& of, const fs::path& program, const command_line& options) {
  const scratch_folder folder(scratch_folder::temporary("trace"));
  const status_line status("Simulating " + of.id);
  run_for_profile(in_simulator(of, false) + command_line{program} + options, 6 * of.time_limit,
                  {"CLINIC_TRACE_FOLDER=" + folder.path().string()});
  json account = json::parse(read_file(folder.path() / "account.json"));
  json document =
      simulated_document(json::parse(account["counts"].get<std::string>()),
                         command_line{shown(program)} + options, program, profiled_range);
  account.erase("counts");
  account.erase("stopwatch_seconds");
  document["account"] = account;
  return document;
}

stored_trace simulate_trace(const command_line& command, double most_seconds) {
  const scratch_folder folder(scratch_folder::temporary("trace"));
  const fs::path file = folder.path() / "report.json";
  const int status = run_attached(command,
                                  {fmt::format("{}={}", simulator::report_variable, file.string()),
                                   fmt::format("{}={}", simulator::profile_variable, most_seconds),
                                   fmt::format("{}=1", simulator::unchecked_variable)},
                                  streams::to_errors);
  json report = json::parse(fs::exists(file) ? read_file(file) : "", nullptr, false);
  if (!report.is_object())
    throw stage_ended(verdict::broken, "the program " + describe_exit(status) +
                                           " in its own host code, so there are no counts.");
  if (report["lacks"].is_string())
    throw stage_ended(verdict::inconclusive, report["lacks"].get<std::string>() +
                                                 ". On a GPU, this program can be explained.");
  if (!report["faults"].empty())
    throw stage_ended(verdict::wrong, report["faults"][0]["text"].get<std::string>() + " " +
                                          typed("simulate") + " looks for all such faults.");
  if (std::ranges::none_of(report["events"], [](const json& each) {
        return each["kind"] == "kernel" || each["kind"] == "copy";
      }))
    throw bad_input("the program " + describe_exit(status) +
                    " without a kernel or a copy. Its own arguments go after `--`");

  const bool stopped_early = report.value("stopped_early", false);
  stored_trace traced =
      split_trace(simulated_document(std::move(report), command, command.front(), ""));
  traced.header["is_partial"] = stopped_early || status != 0;
  if (status != 0) traced.header["notes"].push_back("the program " + describe_exit(status));
  if (stopped_early)
    traced.header["notes"].push_back(
        "the simulation was stopped before the program's end, so only what ran until then is "
        "counted. Give it a smaller input, or more time with --simulate-for");
  return traced;
}

}  // namespace clinic
