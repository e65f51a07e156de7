#include <algorithm>

#include "explain/rules/rules.hpp"
#include "system/text.hpp"

namespace clinic {
namespace {

finding many_passes(const evidence& found, double share) {
  const auto passes = std::ranges::count_if(found.by_kernel, [&](const kernel_summary& kernel) {
    return kernel.seconds > 0.1 * found.kernels && kernel.launches <= 2;
  });
  if (passes < 2 || share >= near_limit) return std::nullopt;
  return cause{
      "many-passes", found.kernels * (1 - share),
      fmt::format(
          "{} kernels share the time, and together they move the useful bytes at {}% of the "
          "memory's rate. What one kernel hands to the next is written to memory and read back.",
          passes, rounded(100 * share))};
}

finding bank_conflicts(const evidence& found, double share) {
  const event& launch = found.by_kernel.front().launch;
  const bool is_own = found.by_kernel.front().code && !found.by_kernel.front().is_library;
  if (launch.shared_bytes == 0 || share > 0.5 || !is_own) return std::nullopt;
  const std::string name = short_name(launch.name);
  return cause{
      "bank-conflicts", found.kernels * (1 - share),
      fmt::format("{} works through shared memory, and moves its useful bytes at only {}% of the "
                  "memory's rate. When threads of a warp use different words of one bank, they "
                  "take turns. Only the hardware's counters can settle it.",
                  name, rounded(100 * share)),
      counter_query{
          name,
          {{"l1tex__data_pipe_lsu_wavefronts_mem_shared.sum", "the turns that shared memory took"},
           {"l1tex__data_bank_conflicts_pipe_lsu_mem_shared.sum",
            "those of them that conflicts caused; if it is most, that is the cause"}}}};
}

finding far_below_limit(const trace& run, const evidence& found, double share) {
  if (share > 0.2) return std::nullopt;
  const std::string name = short_name(found.by_kernel.front().launch.name);
  return cause{
      "far-below-limit", found.kernels * (1 - share),
      fmt::format("{} has a full grid and optimised code, yet gets through its useful bytes at {}% "
                  "of the memory's rate. Most likely it moves far more bytes than it uses: a "
                  "warp's reads or writes are scattered, or the data is wider than it need be and "
                  "has outgrown L2 ({:.0f} MB). Only the hardware's counters can settle it.",
                  name, rounded(100 * share), static_cast<double>(run.device.l2_bytes) / 1e6),
      counter_query{name,
                    {{"l1tex__average_t_sectors_per_request_pipe_lsu_mem_global_op_ld.ratio",
                      "32-byte sectors for one read by a warp: at most 4 for ints side by side, "
                      "and up to 32 if scattered"},
                     {"l1tex__average_t_sectors_per_request_pipe_lsu_mem_global_op_st.ratio",
                      "the same for one write"},
                     {"dram__bytes.sum",
                      fmt::format("what really crossed to memory, against {} GB of useful bytes",
                                  rounded(run.useful_bytes / 1e9))}}}};
}

// For counted kernels whose accesses are not scattered.
finding more_bytes_than_used(const scene& at, double share) {
  const auto& [run, found, events] = at;
  double moved = 0;
  for (const kernel_summary& kernel : found.by_name)
    if (const counted_kernel* counts = at.counts_of(kernel))
      moved +=
          32 * counts->ratio("global_sectors", "launches") * static_cast<double>(kernel.launches);
  if (share > 0.2 || moved < 8 * run.useful_bytes) return std::nullopt;
  return cause{"far-below-limit",
               found.kernels * (1 - share),
               fmt::format("{} asks for {} MB, where the work needs {} MB. Its data is wider than "
                           "it need be, or goes through memory when it could stay in registers.",
                           found.by_kernel.front().label, rounded(moved / 1e6),
                           rounded(run.useful_bytes / 1e6)),
               {},
               at.counts_basis()};
}

// Such a kernel is slow for its barriers or its atomics, and not for its accesses.
bool seems_to_reduce(const kernel_summary& kernel) {
  return kernel.launch.shared_bytes > 0 && kernel.code &&
         kernel.code->instructions.global_atomics > 0;
}

// Only the useful bytes tell that a kernel at its limit is there with needless loads.
finding loads_repeated(const scene& at, const counted_kernel& counts, double share) {
  const kernel_summary& kernel = at.found.by_kernel.front();
  const double per_byte = static_cast<double>(kernel.launches) / at.run.useful_bytes;
  const double asked = 32 * counts.ratio("global_sectors", "launches") * per_byte;
  const bool memory_repeats = std::max(counts.busy["memory"], counts.busy["l2"]) >= near_limit &&
                              counts.ratio("memory_bytes", "launches") * per_byte >= 1.4;
  const bool l1_repeats = counts.busy["l1"] >= (asked >= 4 ? 0.6 : at_limit);
  if (share >= near_limit || asked < 1.8 || !(memory_repeats || l1_repeats)) return std::nullopt;
  return cause{"no-reuse",
               at.found.kernels * (1 - share),
               fmt::format("{} asks for {} times the bytes that the work needs, and that keeps {} "
                           "busy. It loads again what it could have kept.",
                           kernel.label, rounded(asked), memory_repeats ? "the memory" : "L1"),
               {},
               at.counts_basis()};
}

// What the kernels took beyond the quickest launch of each.
double time_beyond_best_launches(const evidence& found) {
  double seconds = 0;
  for (const kernel_summary& kernel : found.by_kernel)
    seconds += kernel.seconds - static_cast<double>(kernel.launches) * kernel.shortest;
  return seconds;
}

}  // namespace

finding page_faults(const scene& at) {
  const auto& [run, found, events] = at;
  const bool prefetches = std::ranges::any_of(run.events, [](const event& each) {
    return each.kind == "call" && contains(each.name, "Prefetch");
  });
  if (!run.uses_managed_memory || prefetches) return std::nullopt;
  const bool knows_bytes = run.useful_bytes > 0;
  const double stalled = knows_bytes ? found.kernels - run.useful_bytes / run.limits.memory
                                     : time_beyond_best_launches(found);
  if (stalled <= (knows_bytes ? run.useful_bytes / run.limits.link : found.kernels / 2))
    return std::nullopt;
  return cause{
      "page-faults", stalled,
      fmt::format("The program has managed memory and prefetches none of it, and {}. A kernel that "
                  "touches a page on the host stalls until the driver has fetched it. This trace "
                  "holds no faults; `nsys profile --cuda-um-gpu-page-faults=true` counts them.",
                  knows_bytes ? "its kernels get through their bytes more slowly than PCIe would"
                              : "some launches take far longer than others of the same kernel")};
}

// Kernels that each stream their data through memory once, with no look at a neighbour's.
finding unfused_kernels(const scene& at) {
  const auto is_elementwise = [&](const kernel_summary& kernel) {
    const counted_kernel* counts = at.counts_of(kernel);
    if (counts == nullptr || counts->busy["memory"] < 0.55) return false;
    const double stored = counts->ratio("stored_sectors", "global_sectors");
    return stored > 0.15 && stored < 0.7 && (*counts)["shared_requests"] == 0 &&
           32 * counts->ratio("global_sectors", "memory_bytes") < 1.3;
  };
  const auto first = std::ranges::find_if(at.found.by_name, is_elementwise);
  cause found{.id = "many-passes", .text = "", .basis = at.counts_basis()};
  for (const kernel_summary& kernel : std::ranges::subrange(first, at.found.by_name.end())) {
    if (!is_elementwise(kernel) || kernel.launch.blocks != first->launch.blocks ||
        kernel.launches != first->launches)
      continue;
    found.kernels.push_back(kernel.label);
    found.seconds += kernel.seconds;
  }
  const auto passes = static_cast<double>(found.kernels.size());
  if (passes < 2 || (passes < 3 && first->launches < 3) || found.seconds < at.found.kernels / 2)
    return std::nullopt;
  found.saving = found.seconds * (1 - 1 / passes);
  found.text = fmt::format(
      "{} kernels with the same grid take turns, and each streams its data from memory and back. "
      "If one reads what another wrote, that need never have left the chip.",
      passes);
  return found;
}

finding wasted_bandwidth(const scene& at) {
  const auto& [run, found, events] = at;
  if (!found.kernel_rate || run.useful_bytes == 0 || found.by_kernel.empty()) return std::nullopt;
  const double share = found.kernel_rate->share();
  const kernel_summary& longest = found.by_kernel.front();
  finding wasted = many_passes(found, share);
  if (wasted) return wasted;
  if (const counted_kernel* counts = at.counts_of(longest);
      counts != nullptr && (has_counted_accesses(*counts) || !busiest_part(*counts).is_memory)) {
    // Accesses that are this rare cannot be what takes the time, however many bytes they bring.
    if (counts->ratio("global_requests", "instructions") > 0.005)
      wasted = more_bytes_than_used(at, share);
    if (!wasted && !is_compute_bound(run)) wasted = loads_repeated(at, *counts, share);
  } else if (longest.average() >= shortest_with_a_rate && !is_compute_bound(run) &&
             !seems_to_reduce(longest)) {
    wasted = bank_conflicts(found, share);
    if (!wasted) wasted = far_below_limit(run, found, share);
    if (wasted) wasted->basis = "the launch and the useful bytes, so it is only a suspicion";
  }
  if (wasted) wasted->kernels = {longest.label};
  return wasted;
}

}  // namespace clinic
