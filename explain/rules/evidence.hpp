#pragma once

#include <algorithm>
#include <limits>
#include <span>

#include "explain/trace/events.hpp"
#include "explain/trace/trace.hpp"

namespace clinic {

/// A call that makes or gives back memory, a stream or an event.
bool is_allocation(const event& call);
bool is_release(const event& call);

/// A call in which the host waits for the GPU.
bool is_wait(const event& call);

/// A call that is none of those, and that neither queues work nor asks how far it is.
bool is_errand(const event& call);

/// Some launches of one kernel.
struct kernel_summary {
  event launch;  ///< the first of those with the grid that took longest
  std::size_t launches = 0;
  double seconds = 0;
  std::optional<compiled_kernel> code;
  double shortest = 0;
  std::size_t streams = 0;  ///< that any launch of it went to
  std::string label;
  bool is_library = false;  ///< so its user can change neither its code nor its grid

  double average() const { return seconds / static_cast<double>(launches); }
};

struct rate {
  std::string what;
  std::string unit;
  double achieved = 0;
  double limit = 0;

  double share() const { return achieved / limit; }
};

/// What a trace, or a period of it, shows before any conclusion is drawn.
struct evidence {
  stretch period{0, std::numeric_limits<double>::infinity()};
  time_set window{std::vector<stretch>{}};
  double seconds = 0;

  /// Each moment goes to the first of these that was under way, so they add up to `seconds`.
  double kernels = 0;
  double copies = 0;
  double allocations = 0;
  double waits = 0;  ///< in any other CUDA call, while the GPU has nothing to do
  double idle = 0;   ///< the host is in its own code, and the GPU has nothing to do

  std::map<std::string, double> start_up;  ///< not part of `seconds`
  std::vector<kernel_summary> by_kernel;   ///< for each grid and GPU; the longest first
  std::vector<kernel_summary> by_name;     ///< the same, whatever the grid
  int busiest_device = 0;
  std::map<std::string, std::string> labels;  ///< by mangled name: short, and no two alike
  std::optional<rate> kernel_rate;            ///< only if the program told its useful work
  std::optional<rate> link_rate;

  /// From the start of each copy of pageable memory's call: the driver stages it on the CPU.
  double pageable_seconds = 0;
  double pageable_bytes = 0;

  std::vector<std::pair<std::string, double>> parts() const {
    return {{"kernels", kernels},
            {"copies", copies},
            {"allocations", allocations},
            {"waits", waits},
            {"idle", idle}};
  }
};

/// `amounts` must not be empty.
template <class Key>
Key key_of_largest(const std::map<Key, double>& amounts) {
  return std::ranges::max_element(amounts, {}, [](const auto& each) { return each.second; })->first;
}

/// What the rules look at.
struct scene {
  scene(const trace& run, const evidence& found);

  time_set when(const std::function<bool(const event&)>& wanted) const;
  time_set when(const std::string& kind) const;

  /// The copies of the busiest GPU in one direction: "to the GPU" or "from the GPU".
  time_set copying(const std::string& direction) const;

  /// From the counters or the simulator; null if there are none of this kernel.
  const counted_kernel* counts_of(const kernel_summary& kernel) const;

  /// Such as "the counters".
  std::string counts_basis() const;

  const trace& run;
  const evidence& found;
  std::span<const event> events;  ///< that start in the period
};

evidence gather_evidence(const trace& run);

/// The steps that a program does again and again, without its set-up.
struct repeated_part : evidence {
  std::size_t steps = 0;
};

/// Nothing if the work does not repeat, or if a range has already said where it is.
std::optional<repeated_part> find_repeated_part(const trace& run, const evidence& whole);

/// Fills in all but the period and the labels.
void measure_period(const trace& run, evidence& found);

/// For each kernel's mangled name, the shortest that tells it from the others.
std::map<std::string, std::string> kernel_labels(const std::vector<event>& events);

}  // namespace clinic
