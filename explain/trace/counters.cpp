#include "explain/trace/counters.hpp"

#include <algorithm>
#include <cmath>

#include "explain/trace/ncu_lines.hpp"
#include "explain/trace/ncu_pages.hpp"
#include "explain/trace/profile_plan.hpp"
#include "system/in_parallel.hpp"
#include "system/scratch_folder.hpp"
#include "system/text.hpp"

namespace clinic {
namespace {

using nlohmann::json;

constexpr double seconds_to_import = 20;
constexpr double seconds_for_inlining = 5;

// Or else ncu copies its files to the user's Documents folder.
constexpr const char* keep_home_clean = "NV_COMPUTE_PROFILER_DISABLE_STOCK_FILE_DEPLOYMENT=1";

// `ncu`, with those of these options that this version knows.
command_line ncu_with(const std::vector<command_line>& options) {
  const std::string help = run_to_end({"ncu", "--help"}, 10, {}, {keep_home_clean}).output;
  command_line words{"ncu"};
  for (const command_line& option : options)
    if (contains(help, option.front() + " ")) words = words + option;
  return words;
}

command_line profile_command(const profile_plan& plan, const fs::path& report, bool ends_early) {
  std::vector<std::string> metrics = kernel_metrics();
  std::vector<command_line> newer{{"--config-file", "off"}, {"--pipeline-boost-state", "dynamic"}};
  // PyTorch launches the backward pass from a thread that never entered the range.
  if (std::ranges::count(plan.filter, "--nvtx") > 0)
    newer.push_back({"--nvtx-push-pop-scope", "process"});
  command_line words =
      ncu_with(newer) + words_of(
                            "--clock-control none --cache-control none --target-processes all "
                            "--apply-rules no --kernel-name-base mangled "
                            "--section LaunchStats --section Occupancy");
  if (plan.counts_instructions)
    words = words + words_of("--section SourceCounters");
  else
    metrics = metrics + words_of("smsp__pcsamp_sample_count group:smsp__pcsamp_warp_stall_reasons");
  return words + plan.filter + command_line{"--metrics", fmt::to_string(fmt::join(metrics, ",")),
                                            "--kill",    ends_early ? "yes" : "no",
                                            "--export",  report};
}

counter_reading failed_profile(const finished& done, const std::string& errors) {
  if (contains(errors, "ERR_NVGPUCTRPERM"))
    return {{},
            counter_failure::closed,
            "the GPU's counters are closed to this user; an administrator can open them, see "
            "https://developer.nvidia.com/ERR_NVGPUCTRPERM"};
  if (contains(errors, "resource was unavailable"))
    return {{},
            counter_failure::closed,
            "another program holds the GPU's counters; stop other profilers, and if DCGM runs, "
            "try `dcgmi profile --pause`"};
  const std::string first = trimmed(errors.substr(0, errors.find('\n')));
  if (contains(errors, "Profiling is not supported") || contains(errors, "MIG instance"))
    return {{}, counter_failure::closed, fmt::format("Nsight Compute says: {:.300}", first)};
  if (!done.status)
    return {{},
            counter_failure::other,
            "Nsight Compute ran out of time; give the program less work, or reach the slow part "
            "sooner"};
  if (done.succeeded() && errors.empty())
    return {{},
            counter_failure::other,
            "Nsight Compute met none of the traced launches; the program must launch the same "
            "kernels in each run, with no input, and any range must be in NVTX's default domain"};
  return {{},
          counter_failure::other,
          fmt::format("Nsight Compute {}; check that the program can run twice, and that `ncu "
                      "--version` suits the driver",
                      errors.empty() ? done.ending() : fmt::format("says {:?}", first))};
}

std::string imported_page(const fs::path& report, const std::string& options) {
  return run_to_end(ncu_with({{"--config-file", "off"}}) + command_line{"--import", report} +
                        words_of("--csv --print-units base --print-kernel-base mangled " + options),
                    seconds_to_import, {}, {keep_home_clean, "LC_ALL=C"})
      .output;
}

// The one of the same shape, or else of the nearest length; none if all are far shorter.
std::optional<std::size_t> likest_launch(const std::vector<ncu_row>& launches, const event& like) {
  std::optional<std::size_t> best;
  std::pair<bool, double> least;
  for (std::size_t i = 0; i < launches.size(); ++i) {
    const ncu_row& each = launches[i];
    const double seconds = 1e-9 * each["gpu__time_duration.sum"];
    if (each.text("Kernel Name") != like.name || seconds == 0) continue;
    const bool other_shape =
        each["launch__grid_size"] != like.blocks || each["launch__block_size"] != like.threads;
    if (other_shape && seconds < like.seconds() / 2) continue;
    const std::pair distance{other_shape, std::abs(seconds - like.seconds())};
    if (best && distance >= least) continue;
    best = i;
    least = distance;
  }
  return best;
}

// ncu prints no inlining, but its report holds the kernel's cubin as it is, wherever that came
// from.
inline_stacks inlining_in(const fs::path& report, const std::string& kernel) {
  const std::string bytes = read_file(report);
  const std::size_t section = bytes.find(".text." + kernel + '\0');
  const std::size_t start = bytes.rfind("\177ELF", section);
  if (section == std::string::npos || start == std::string::npos) return {};
  const fs::path cubin = report.parent_path() / (fingerprint(kernel) + ".cubin");
  write_file(cubin, std::string_view(bytes).substr(start));
  return read_inline_stacks(cubin, kernel, seconds_from_now(seconds_for_inlining));
}

double sum_over(const json& lines, const char* count) {
  double sum = 0;
  for (const json& line : lines) sum += line.value(count, 0.0);
  return sum;
}

// Gives a count of the whole kernel to the lines that can have caused it.
void share_out(json& lines, const char* count, double total, const char* by) {
  const double weights = sum_over(lines, by);
  for (json& line : lines)
    if (total > 0 && line.contains(by)) line[count] = total * line[by].get<double>() / weights;
}

json lines_of_launch(const fs::path& report, std::size_t index, const ncu_row& launch) {
  const std::string source =
      fmt::format("--launch-skip {} --launch-count 1 --page source --print-source ", index);
  const auto places = parse_instruction_lines(imported_page(report, source + "cuda,sass"));
  json lines = line_counters(
      imported_page(report, source + "sass"), places,
      places.empty() ? inline_stacks{} : inlining_in(report, launch.text("Kernel Name")));
  // Code that was not instrumented still has its totals.
  const double total = launch["smsp__inst_executed.sum"];
  if (total > 0 && sum_over(lines, "instructions") == 0) {
    if (lines.empty() || lines[0]["line"] != 0)
      lines.insert(lines.begin(), json{{"file", ""}, {"line", 0}});
    lines[0]["instructions"] = total;
    lines[0]["active_lanes"] = launch["smsp__thread_inst_executed.sum"] / (32 * total);
  }
  share_out(lines, "constant_replays", launch["sm__idc_divergent_instruction_replays.sum"],
            "indexed_constants");
  // ncu lists nothing of CUDA's own device functions.
  share_out(lines, "runtime_instructions", total - sum_over(lines, "instructions"),
            "outside_calls");
  return lines;
}

// The counters are null if it holds none of the wanted launches.
counter_reading read_ncu_report(const fs::path& report, const profile_plan& plan,
                                const json& header) {
  const std::vector<ncu_row> launches = parse_launches(imported_page(report, "--page raw"));
  std::vector<std::size_t> chosen;
  std::vector<std::string> missed;
  for (const event& like : plan.wanted)
    if (const auto index = likest_launch(launches, like))
      chosen.push_back(*index);
    else
      missed.push_back(short_name(like.name));
  if (chosen.empty()) return {};

  std::vector<json> kernels(chosen.size());
  in_parallel(chosen.size(), [&](std::size_t i) {
    const ncu_row& launch = launches[chosen[i]];
    kernels[i] = kernel_counters(launch, header.at("limits").at("link"));
    if (header.value("managed_memory", false))
      kernels[i].erase("allocated_bytes");  // may lack that
    kernels[i]["lines"] = lines_of_launch(report, chosen[i], launch);
    if (const auto code = header.at("code").find(launch.text("Kernel Name"));
        code != header.at("code").end())
      kernels[i]["stack_bytes"] = code->at("local_bytes");
  });

  std::vector<std::string> gaps;
  if (!missed.empty())
    gaps.push_back(fmt::format("no counters were read for {}; a range around less work helps",
                               fmt::join(missed, ", ")));
  if (!plan.counts_instructions)
    gaps.emplace_back(
        "launches this long are sampled, but their accesses are not counted; a "
        "smaller input gives both");
  return {{{"cost", 0},
           {"sm_count", static_cast<int>(launches[0]["device__attribute_multiprocessor_count"])},
           {"host", json::object()},
           {"kernels", kernels}},
          counter_failure::none,
          fmt::to_string(fmt::join(gaps, "; "))};
}

}  // namespace

counter_reading read_counters(const stored_trace& traced, const command_line& program,
                              double most_seconds) try {
  if (!on_path("ncu"))
    return {{},
            counter_failure::not_installed,
            "Nsight Compute (ncu) is not on the path; `scripts/setup.sh ncu` installs it"};
  const profile_plan plan =
      plan_profile(traced.events, traced.header.value("range", ""), most_seconds / 2);
  if (plan.wanted.empty()) return {{}, counter_failure::other, "no kernel ran"};
  if (plan.filter.empty())
    return {{},
            counter_failure::other,
            fmt::format("there is no time to replay a launch of {}; give it a smaller input",
                        milliseconds(plan.wanted[0].seconds()))};

  // A program that is ended may leave its files half written, so one that can finish does.
  double length = 0;
  for (const event& each : traced.events) length = std::max(length, each.end);
  const bool ends_early = length > most_seconds / 2;

  const scratch_folder folder(scratch_folder::temporary("counters"));
  const fs::path report = folder.path() / "counters.ncu-rep";
  std::string errors;
  const finished done =
      run_to_end(profile_command(plan, report, ends_early) + program, most_seconds,
                 [&](const std::string& line) {
                   constexpr std::string_view mark = "==ERROR== ";
                   if (const auto at = line.find(mark); at != std::string::npos)
                     errors += line.substr(at + mark.size()) + '\n';
                 },
                 {keep_home_clean});
  // What was profiled before a failure still holds.
  counter_reading reading;
  if (fs::exists(report)) reading = read_ncu_report(report, plan, traced.header);
  if (reading.counters.is_null()) return failed_profile(done, errors);
  if (ends_early || !done.status)
    reading.why += fmt::format("{}the second run was ended early, so its files may be incomplete",
                               reading.why.empty() ? "" : "; ");
  return reading;
} catch (const std::exception& error) {  // the trace is worth more than the counters
  return {{}, counter_failure::other, error.what()};
}

}  // namespace clinic
