#include "judge/check/sanitizer.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <future>

#include "judge/device_code.hpp"
#include "judge/sanitizer_log.hpp"
#include "system/in_parallel.hpp"
#include "system/text.hpp"

namespace clinic {
namespace {

using stage_list = std::vector<const judged_stage*>;

sanitizer_report run_tool(session& judging, const judged_program& candidate,
                          const std::string& tool, const stage_list& stages) {
  constexpr double slowdown = 3;
  static std::atomic<int> runs = 0;
  std::vector<workload> workloads;
  for (const judged_stage* stage : stages)
    for (const workload& work : stage->workloads)
      if ((tool == "memcheck" || work == stage->workloads.back()) &&
          std::ranges::count(workloads, work) == 0)
        workloads.push_back(work);

  const fs::path log =
      fs::temp_directory_path() / fmt::format("clinic-{}-{}.log", getpid(), ++runs);
  const double time_limit = slowdown * judging.lesson().time_limit;
  write_file(log, "");
  // Root's sandbox runs as another user.
  if (geteuid() == 0) fs::permissions(log, fs::perms::others_write, fs::perm_options::add);
  std::string stopped;
  {
    const command_line command{"env",
                               "CLINIC_SANITIZING=1",
                               "compute-sanitizer",
                               "--tool",
                               tool,
                               "--log-file",
                               log,
                               "--show-backtrace",
                               "no",
                               "--report-api-errors",
                               "no",
                               "--print-limit",
                               "1",
                               "--padding",
                               "256",
                               candidate.path};
    variant_process program(candidate.box.around(command, {candidate.path}, {log}), time_limit);
    try {
      for (const workload& work : workloads) program.call(work, stages.front()->result.seed, {});
    } catch (const stage_ended& ended) {
      stopped = ended.what();
    }
    program.child().close_input();
    program.child().wait(seconds_from_now(time_limit));
  }
  sanitizer_report report = read_sanitizer_log(read_file(log));
  fs::remove(log);
  if (report.obstacle.empty()) report.obstacle = stopped;
  return report;
}

// One run serves all stages unless it finds something, and then each is asked by itself.
std::vector<sanitizer_report> report_by_stage(session& judging, const judged_program& program,
                                              const std::string& tool, const stage_list& stages) {
  std::vector<sanitizer_report> reports(stages.size(), run_tool(judging, program, tool, stages));
  if (stages.size() == 1 || reports.front().finding.empty()) return reports;
  std::vector<sanitizer_report> apart;
  for (const judged_stage* stage : stages)
    apart.push_back(run_tool(judging, program, tool, {stage}));
  const bool found_again =
      std::ranges::any_of(apart, [](const auto& report) { return !report.finding.empty(); });
  return found_again ? apart : reports;
}

void amend(stage_result& result, const std::string& tool, const sanitizer_report& report) {
  if (!seems_right(result)) return;
  if (!report.finding.empty()) {
    result.outcome = verdict::wrong;
    result.reason = fmt::format(
        "the results came out right, but only by luck. `compute-sanitizer --tool {}` says:\n{}",
        tool, report.finding);
  } else if (!report.obstacle.empty()) {
    result.notes.push_back(fmt::format("not checked by {}: {}", tool, report.obstacle));
  }
}

bool failed_by_access(const stage_result& result) {
  return is_failure(result.outcome) &&
         std::ranges::any_of(std::array{"it writes ", "IllegalAddress", "MisalignedAddress"},
                             [&](const char* sign) { return contains(result.reason, sign); });
}

// The guards and CUDA's errors tell of an access, but not where it was made.
std::vector<stage_result> with_source_lines(session& judging, const judged_program& program) {
  std::vector<stage_result> results;
  std::map<std::string, std::string> findings;
  for (const auto& [result, workloads, failed_in] : program.stages) {
    if (!failed_in || !failed_by_access(result) || !on_path("compute-sanitizer")) continue;
    if (!judging.programs().together()) judging.programs().stop_all();
    const judged_stage again{result, {*failed_in}};
    const auto [found, is_new] = findings.try_emplace(describe(*failed_in));
    if (is_new) found->second = run_tool(judging, program, "memcheck", {&again}).finding;
    if (!found->second.empty())
      results.emplace_back(result).reason +=
          ". `compute-sanitizer --tool memcheck` says:\n" + found->second;
  }
  return results;
}

std::vector<stage_result> with_hidden_faults(session& judging, const judged_program& program) {
  stage_list passing;
  std::vector<stage_result> results;
  for (const judged_stage& stage : program.stages) {
    if (!seems_right(stage.result) || stage.workloads.empty()) continue;
    passing.push_back(&stage);
    results.push_back(stage.result);
  }
  if (passing.empty()) return {};
  if (!on_path("compute-sanitizer")) {
    for (stage_result& result : results)
      result.notes.emplace_back(
          "not checked for stray accesses or races: compute-sanitizer is not on the path");
    return results;
  }

  const bool together = judging.programs().together();
  if (!together) judging.programs().stop_all();
  std::map<std::string, std::future<std::vector<sanitizer_report>>> runs;
  for (const std::string tool : {"memcheck", "racecheck"})
    if (tool == "memcheck" || uses_shared_memory(program.path, program.box))
      runs[tool] =
          std::async(together ? std::launch::async : std::launch::deferred, report_by_stage,
                     std::ref(judging), std::cref(program), tool, passing);
  for (auto& [tool, run] : runs) {
    const auto reports = run.get();
    for (std::size_t i = 0; i < results.size(); ++i) amend(results[i], tool, reports[i]);
  }
  return results;
}

bool is_on_a_gpu(const session& judging) {
  return judging.lesson().needs_gpu && judging.can_run() && !judging.is_simulated();
}

}  // namespace

std::size_t sanitized_at_once(session& judging) {
  if (!is_on_a_gpu(judging) || !judging.programs().together()) return 1;
  const std::size_t by_memory = read_status(judging.device()).free_bytes / (4096 * mebibyte);
  // Racecheck starts a thread for each of the machine's cores, and root's sandboxes share one cap.
  const std::size_t by_threads = 384 / (std::thread::hardware_concurrency() + 32);
  return std::max<std::size_t>(1, std::min({usable_cores() / 2, by_memory, by_threads}));
}

std::vector<stage_result> sanitize(session& judging, const judged_program& program) {
  if (!is_on_a_gpu(judging)) return {};
  std::vector<stage_result> results = with_hidden_faults(judging, program);
  std::ranges::move(with_source_lines(judging, program), std::back_inserter(results));
  return results;
}

}  // namespace clinic
