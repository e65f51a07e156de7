#include "explain/rules/evidence.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "system/text.hpp"

namespace clinic {
namespace {

bool is_call_of(const event& call, std::initializer_list<std::string_view> name_parts) {
  return call.kind == "call" &&
         std::ranges::any_of(name_parts, [&](auto part) { return contains(call.name, part); });
}

bool comes_from_a_library(const std::string& mangled) {
  return is_library_kernel(mangled) || mangled.starts_with("_ZN2at") ||
         std::ranges::any_of(std::array{"cutlass", "cublas", "cudnn", "xmma", "nvjet", "nccl"},
                             [&](const char* part) { return contains(mangled, part); });
}

void summarise_kernels(const scene& at, evidence& found) {
  std::map<std::tuple<std::string_view, double, double, int>, kernel_summary> groups;
  std::map<std::string_view, std::set<std::uint64_t>> streams;
  for (const event& each : at.events) {
    if (each.kind != "kernel") continue;
    kernel_summary& group = groups[{each.name, each.blocks, each.threads, each.device}];
    if (group.launches++ == 0) {
      group.launch = each;
      group.shortest = each.seconds();
    }
    group.seconds += each.seconds();
    group.shortest = std::min(group.shortest, each.seconds());
    streams[each.name].insert(each.lane);
  }
  for (auto& [key, group] : groups) {
    const std::string& name = group.launch.name;
    if (at.run.code.contains(name)) group.code = at.run.code.at(name);
    group.streams = streams[name].size();
    group.label = found.labels.at(name);
    group.is_library = comes_from_a_library(name);
    found.by_kernel.push_back(std::move(group));
  }
  std::ranges::stable_sort(found.by_kernel, std::greater(), &kernel_summary::seconds);

  std::map<std::string_view, std::size_t> places;
  for (const kernel_summary& group : found.by_kernel) {
    const auto [place, is_new] = places.try_emplace(group.launch.name, found.by_name.size());
    if (is_new) {
      found.by_name.push_back(group);
    } else {
      found.by_name[place->second].launches += group.launches;
      found.by_name[place->second].seconds += group.seconds;
    }
  }
  std::ranges::stable_sort(found.by_name, std::greater(), &kernel_summary::seconds);
}

int busiest_device(const scene& at) {
  std::map<int, double> seconds{{0, 0}};
  for (const event& each : at.events)
    if (is_gpu_work(each)) seconds[each.device] += each.seconds();
  return key_of_largest(seconds);
}

std::optional<rate> rate_of_kernels(const trace& run, double seconds) {
  if (seconds > 0 && run.useful_bytes > 0)
    return rate{"useful bytes through the kernels", "GB/s", run.useful_bytes / seconds / 1e9,
                run.limits.memory / 1e9};
  if (seconds > 0 && run.useful_operations > 0)
    return rate{"useful operations in the kernels", "G/s", run.useful_operations / seconds / 1e9,
                run.limits.operations / 1e9};
  return std::nullopt;
}

// The limit is that of the busier direction alone, or of both together, whichever binds.
std::optional<rate> rate_of_link(const scene& at) {
  const trace& run = at.run;
  const double seconds = at.found.seconds;
  std::map<std::string, double> bytes;
  for (const event& each : at.events)
    if (each.kind == "copy" && each.device == at.found.busiest_device)
      bytes[each.name] += each.bytes;
  const double up = bytes["to the GPU"];
  const double down = bytes["from the GPU"];
  if (up + down < 1e5 || seconds <= 0) return std::nullopt;
  const double shortest =
      std::max(std::max(up, down) / run.limits.link, (up + down) / run.limits.link_both_ways);
  return rate{"bytes over the link", "GB/s", (up + down) / seconds / 1e9,
              (up + down) / shortest / 1e9};
}

}  // namespace

bool is_release(const event& call) {
  return is_call_of(call, {"Free", "Destroy", "HostUnregister"});
}

bool is_allocation(const event& call) {
  return is_release(call) ||
         is_call_of(call, {"Malloc", "Alloc", "HostRegister", "StreamCreate", "EventCreate"});
}

bool is_wait(const event& call) { return is_call_of(call, {"Synchronize"}); }

bool is_errand(const event& call) {
  return call.kind == "call" && !is_allocation(call) && !is_wait(call) &&
         !is_call_of(call, {"Launch", "Memcpy", "Memset", "Prefetch", "Query", "Event"});
}

scene::scene(const trace& run, const evidence& found) : run(run), found(found) {
  events = {std::ranges::lower_bound(run.events, found.period.start, {}, &event::start),
            std::ranges::lower_bound(run.events, found.period.end, {}, &event::start)};
}

time_set scene::when(const std::function<bool(const event&)>& wanted) const {
  std::vector<stretch> stretches;
  for (const event& each : events)
    if (wanted(each)) stretches.push_back({each.start, each.end});
  return time_set(stretches) & found.window;
}

time_set scene::when(const std::string& kind) const {
  return when([&](const event& each) { return each.kind == kind; });
}

time_set scene::copying(const std::string& direction) const {
  return when([&](const event& each) {
    return each.kind == "copy" && each.name == direction && each.device == found.busiest_device;
  });
}

const counted_kernel* scene::counts_of(const kernel_summary& kernel) const {
  const std::optional<run_counts>& counts = run.counts ? run.counts : run.counters;
  if (!counts) return nullptr;
  const auto same =
      std::ranges::find(counts->kernels, kernel.launch.name, &counted_kernel::mangled_name);
  return same == counts->kernels.end() ? nullptr : &*same;
}

std::string scene::counts_basis() const {
  return run.counts ? "the simulator's counts" : "the hardware's counters";
}

void measure_period(const trace& run, evidence& found) {
  found.window = run.window() & time_set({found.period});
  const scene at(run, found);
  std::set<std::uint64_t> pageable;
  for (const event& each : at.events) {
    if (!each.pageable) continue;
    pageable.insert(each.correlation);
    found.pageable_bytes += each.bytes;
  }
  const time_set staging = at.when([&](const event& each) {
    return (each.kind == "call" || each.kind == "copy") && pageable.contains(each.correlation);
  });

  time_set rest = found.window;
  found.seconds = rest.seconds();
  const auto take = [&](const time_set& moments) {
    const double before = rest.seconds();
    rest = rest - moments;
    return before - rest.seconds();
  };
  const time_set copies = at.when("copy");
  found.kernels = take(at.when("kernel") | at.when("memset"));
  found.pageable_seconds = take(staging & copies);
  found.copies = take(copies);
  found.allocations = take(at.when(is_allocation));
  found.pageable_seconds += take(staging);
  found.copies += found.pageable_seconds;
  found.waits = take(run.when("call"));  // a wait may have begun before the period
  found.idle = rest.seconds();

  summarise_kernels(at, found);
  found.busiest_device = busiest_device(at);
  found.link_rate = rate_of_link(at);
}

evidence gather_evidence(const trace& run) {
  evidence found;
  found.labels = kernel_labels(run.events);
  measure_period(run, found);
  found.kernel_rate = rate_of_kernels(run, found.kernels);

  time_set counted;
  for (const char* name : {"creating the context", "loading code", "tracing"}) {
    const time_set moments =
        run.when([&](const event& each) { return each.kind == "start-up" && each.name == name; });
    found.start_up[name] = (moments - counted).seconds();
    counted = counted | moments;
  }
  return found;
}

}  // namespace clinic
