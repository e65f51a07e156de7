#include "explain/trace/ncu_pages.hpp"

#include <algorithm>
#include <cmath>

#include "explain/trace/trace.hpp"
#include "system/text.hpp"

namespace clinic {
namespace {

using nlohmann::json;

// Each is there from Turing to Blackwell, by `ncu --query-metrics`.
const std::map<std::string, std::string> unit_metrics{
    {"issue", "sm__issue_active.avg"},
    {"integer", "sm__pipe_alu_cycles_active.avg"},
    {"fp32", "sm__pipe_fma_cycles_active.avg"},
    {"fp64", "sm__pipe_fp64_cycles_active.avg"},
    {"special", "sm__inst_executed_pipe_xu.avg"},
    {"tensor", "sm__pipe_tensor_cycles_active.avg"},
    {"constant", "idc__request_cycles_active.avg"},
    {"l1", "l1tex__throughput.avg"},
    {"l2", "lts__throughput.avg"},
    {"memory", "gpu__dram_throughput.avg"},
    {"atomics", "lts__d_atomic_input_cycles_active.max"}};
constexpr const char* of_its_peak = ".pct_of_peak_sustained_elapsed";

}  // namespace

// ncu quotes every cell, and only a line of source can hold a quote; those cells are not read.
std::vector<std::string> quoted_cells(const std::string& line) {
  std::vector<std::string> cells;
  if (!line.starts_with('"')) return cells;
  for (std::size_t start = 1;;) {
    const std::size_t end = line.find("\",\"", start);
    cells.push_back(line.substr(start, std::min(end, line.rfind('"')) - start));
    if (end == std::string::npos) return cells;
    start = end + 3;
  }
}

void for_each_row(const std::string& page, const std::string& first_heading,
                  const std::function<void(const ncu_row&)>& visit) {
  std::vector<std::string> headings;
  ncu_row row;
  for (const std::string& line : lines_of(page)) {
    const auto cells = quoted_cells(line);
    if (cells.empty() || cells[0].empty()) continue;
    if (cells[0] == first_heading) {
      headings = cells;
      row = {};
    } else if (cells.size() == headings.size()) {
      for (std::size_t i = 0; i < cells.size(); ++i) row.cells[headings[i]] = cells[i];
      visit(row);
    }
  }
}

std::string ncu_row::text(const std::string& heading) const {
  const auto found = cells.find(heading);
  return found == cells.end() ? "" : found->second;
}

bool ncu_row::has_number(const std::string& heading) const {
  return std::isdigit(static_cast<unsigned char>(text(heading)[0])) != 0;
}

double ncu_row::operator[](const std::string& heading) const {
  if (!has_number(heading)) return 0;
  std::string digits = text(heading);
  std::erase(digits, ',');
  return std::strtod(digits.c_str(), nullptr);
}

std::vector<std::string> kernel_metrics() {
  std::vector<std::string> metrics{"gpu__time_duration.sum",
                                   "dram__bytes.sum",
                                   "sm__cycles_active.avg",
                                   "sm__cycles_active.max",
                                   "pcie__read_bytes.sum.per_second",
                                   "pcie__write_bytes.sum.per_second",
                                   "smsp__inst_executed.sum",
                                   "smsp__thread_inst_executed.sum",
                                   "sm__idc_divergent_instruction_replays.sum"};
  for (const auto& [unit, metric] : unit_metrics) metrics.push_back(metric + of_its_peak);
  return metrics;
}

std::vector<ncu_row> parse_launches(const std::string& page) {
  std::vector<ncu_row> launches;
  for_each_row(page, "ID", [&](const ncu_row& row) { launches.push_back(row); });
  return launches;
}

json kernel_counters(const ncu_row& launch, double link_rate) {
  const std::string name = launch.text("Kernel Name");
  json kernel{{"name", short_name(name)},
              {"mangled_name", name},
              {"launches", 1},
              {"cost", launch["gpu__time_duration.sum"] / 1e3},
              {"blocks", launch["launch__grid_size"]},
              {"threads", launch["launch__block_size"]},
              {"registers", launch["launch__registers_per_thread"]},
              {"shared_bytes", launch["launch__shared_mem_per_block_static"] +
                                   launch["launch__shared_mem_per_block_dynamic"]},
              {"busy", json::object()}};
  if (launch.has_number("dram__bytes.sum")) kernel["memory_bytes"] = launch["dram__bytes.sum"];
  if (const double held = launch["profiler__replayer_bytes_mem_accessible.avg"]; held > 0)
    kernel["allocated_bytes"] = held;
  if (const double mean = launch["sm__cycles_active.avg"]; mean > 0)
    kernel["busiest_sm"] = launch["sm__cycles_active.max"] / mean;
  if (const char* warps = "sm__warps_active.avg.pct_of_peak_sustained_active";
      launch.has_number(warps))
    kernel["achieved_occupancy"] = std::min(1.0, launch[warps] / 100);

  const double occupancy = launch["sm__maximum_warps_per_active_cycle_pct"] / 100;
  const double blocks_per_sm = std::round(launch["sm__maximum_warps_avg_per_active_cycle"] /
                                          std::ceil(launch["launch__block_size"] / 32));
  if (const double room = blocks_per_sm * launch["device__attribute_multiprocessor_count"];
      room > 0) {
    const double waves = launch["launch__grid_size"] / room;
    kernel.update({{"blocks_per_sm", blocks_per_sm},
                   {"waves", waves},
                   {"occupancy", occupancy * std::min(1.0, waves)}});
  }

  // A share's two parts can come from different replays, and so it can exceed 1.
  for (const auto& [unit, metric] : unit_metrics)
    if (launch.has_number(metric + of_its_peak))
      kernel["busy"][unit] = std::min(1.0, launch[metric + of_its_peak] / 100);
  if (link_rate > 0 && launch.has_number("pcie__read_bytes.sum.per_second"))
    kernel["busy"]["pcie"] = std::min(1.0, std::max(launch["pcie__read_bytes.sum.per_second"],
                                                    launch["pcie__write_bytes.sum.per_second"]) /
                                               link_rate);
  return kernel;
}

}  // namespace clinic
