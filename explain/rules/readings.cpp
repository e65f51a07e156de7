// What the views need beside the rules, and an exam keeps.
#include "explain/rules/diagnosis.hpp"
#include "system/console.hpp"

namespace clinic {

std::string ncu_command(const trace& run, const counter_query& query) {
  std::string metrics;
  for (const counter& each : query.counters) metrics += (metrics.empty() ? "" : ",") + each.metric;
  std::string line =
      "ncu --clock-control none --launch-count 1 --kernel-name " + shell_word(query.kernel);
  if (!run.range.empty()) line += " --nvtx --nvtx-include " + shell_word(run.range + "/");
  line += " --metrics " + metrics;
  for (const std::string& word : run.command) line += " " + shell_word(word);
  return line;
}

std::string source_of(const trace& run, const counted_line& line) {
  const auto file = run.sources.find(line.file);
  const bool is_there =
      file != run.sources.end() && line.line >= 1 && line.line <= std::ssize(file->second);
  return is_there ? file->second[line.line - 1] : "";
}

busy_part busiest_part(const counted_kernel& kernel) {
  static const std::map<std::string, busy_part> parts{
      {"issue", {"instruction issue"}},   {"integer", {"integer units"}},
      {"fp32", {"FP32 units"}},           {"fp64", {"FP64 units"}},
      {"special", {"special functions"}}, {"tensor", {"tensor cores"}},
      {"l1", {"L1 and shared", 0, true}}, {"l2", {"L2", 0, true}},
      {"memory", {"memory", 0, true}},    {"pcie", {"PCIe", 0, true}},
      {"atomics", {"atomics", 0, true}},  {"constant", {"the constant cache", 0, true}}};
  const auto& [unit, part] = *std::ranges::max_element(parts, {}, [&](const auto& each) {
    // A profiler's own traffic shows as a little use of PCIe.
    return each.first == "pcie" && kernel.busy["pcie"] < 0.2 ? 0 : kernel.busy[each.first];
  });
  // What streams from memory passes through L2, and keeps that as busy.
  const bool streams = unit == "l2" && kernel.busy["memory"] > 0.8 * kernel.busy["l2"];
  return {streams ? "memory and L2" : part.name, std::min(1.0, kernel.busy[unit]), part.is_memory};
}

}  // namespace clinic
