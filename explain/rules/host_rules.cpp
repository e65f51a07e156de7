#include <algorithm>

#include "explain/rules/rules.hpp"
#include "system/text.hpp"

namespace clinic {

// Allocating at the start and freeing at the end is as it should be. Doing both by turns is not,
// and neither is doing both within a range that stands for one step of many.
finding repeated_allocation(const scene& at) {
  const auto& [run, found, events] = at;
  std::size_t allocations = 0;
  std::size_t releases = 0;
  std::size_t after_a_release = 0;
  bool all_from_a_pool = true;
  double slowest = 0;
  for (const event& call : events) {
    if (!is_allocation(call)) continue;
    all_from_a_pool = all_from_a_pool && contains(call.name, "Async");
    slowest = std::max(slowest, call.seconds());
    ++(is_release(call) ? releases : allocations);
    if (!is_release(call) && releases > 0) ++after_a_release;
  }
  if (all_from_a_pool && slowest < 50e-6) return std::nullopt;
  const bool is_steps = !run.range.empty() || found.period.start > 0;
  if (after_a_release < 3 && (!is_steps || allocations == 0 || releases == 0)) return std::nullopt;
  if (all_from_a_pool)
    return cause{
        "pool-grows", found.allocations,
        fmt::format(
            "The memory comes from a pool, yet one request takes {}, so the pool had to grow. By "
            "default it gives its memory back whenever the host waits for the GPU.",
            run.amount(slowest))};
  return with_origin(
      {"repeated-allocation", found.allocations,
       fmt::format(
           "Device memory and other resources are made and given back as the work goes on, "
           "while the GPU does nothing: {} made, and {} given back. A temporary vector does "
           "this, and so does a library handle that is made for each call.",
           allocations, releases)},
      commonest_origin(at, is_allocation));
}

// Calls that neither queue work nor wait for it are meant to be made once.
finding slow_calls(const scene& at) {
  std::map<std::string, double> seconds;
  std::map<std::string, double> times;
  for (const event& each : at.events) {
    if (each.seconds() < 20e-6 || !is_errand(each)) continue;
    seconds[each.name] += each.seconds();
    ++times[each.name];
  }
  std::erase_if(seconds, [&](const auto& each) { return times[each.first] < 5; });
  if (seconds.empty()) return std::nullopt;
  const std::string name = key_of_largest(seconds);
  const auto is_slow = [&](const event& each) {
    return each.kind == "call" && seconds.contains(each.name);
  };
  return with_origin(
      {"slow-calls", (at.when(is_slow) - at.when(is_gpu_work)).seconds(),
       fmt::format("{} is called {} times, and takes {} each time while the GPU has nothing to do.",
                   name, times[name], at.run.amount(seconds[name] / times[name]))},
      commonest_origin(at, is_slow));
}

finding compiled_at_run_time(const trace& run, const evidence& whole) {
  const double seconds = whole.start_up.at("loading code");
  const bool from_ptx = std::ranges::any_of(whole.by_name, [](const kernel_summary& kernel) {
    return kernel.code && kernel.code->architecture == 0;
  });
  if (run.counts || !from_ptx || seconds < std::max(0.5, whole.seconds / 3)) return std::nullopt;
  return cause{.id = "jit-compilation",
               .seconds = seconds,
               .text =
                   "The program has no machine code for this GPU, so the driver compiles its "
                   "PTX. It keeps the result only if its cache can be written and is large enough.",
               .basis = "the trace and the compiled code",
               .saving = whole.seconds * seconds / (whole.seconds + seconds),
               .in_set_up = true};
}

finding pageable_copies(const scene& at) {
  const auto& [run, found, events] = at;
  const double if_pinned = found.pageable_bytes / run.limits.link;
  if (found.pageable_bytes < 1e6 || found.pageable_seconds < 1.3 * if_pinned) return std::nullopt;
  cause staged{
      "pageable-copies", found.pageable_seconds,
      fmt::format("{} MB are copied from or to pageable memory, which the driver must pass through "
                  "a buffer of its own. From pinned memory PCIe would carry them in {}.",
                  rounded(found.pageable_bytes / 1e6), run.amount(if_pinned))};
  staged.saving = found.pageable_seconds - if_pinned;
  return with_origin(staged, commonest_origin(at, [](const event& each) {
                       return each.pageable && each.bytes > 4096;
                     }));
}

finding no_overlap(const scene& at) {
  const auto& [run, found, events] = at;
  const time_set up = at.copying("to the GPU");
  const time_set down = at.copying("from the GPU");
  const double shorter = std::min(up.seconds(), down.seconds());
  const bool in_pieces = up.stretches().size() > 1 && down.stretches().size() > 1;
  // Copies also fail to meet when the host is slow to queue them, but then the link is often idle.
  const bool link_is_busy = found.copies > 0.6 * found.seconds && found.pageable_bytes < 1e6;
  if (!link_is_busy || !in_pieces || (up & down).seconds() > 0.1 * shorter) return std::nullopt;
  return cause{"no-overlap", shorter,
               fmt::format("Copies to the GPU ({}) and from it ({}) take turns, though PCIe "
                           "can carry both at once. Work in one stream never overlaps, and nor "
                           "does work that is waited for before the next is queued.",
                           run.amount(up.seconds()), run.amount(down.seconds()))};
}

}  // namespace clinic
