#pragma once

#include <map>
#include <mutex>

#include "judge/variant_process.hpp"
#include "program/device.hpp"
#include "system/sandbox.hpp"

namespace clinic {

/// Whether this many variants can each hold a context and their data at once.
bool fit_together(const device_info& device, std::size_t free_bytes, std::size_t variants);

/// The programs of one check, by name. They stay alive between calls if they fit on the GPU
/// together; otherwise each ends when the next one's turn comes.
class lineup {
 public:
  lineup(double time_limit, bool together) : time_limit_(time_limit), together_(together) {}
  ~lineup() { stop_all(); }
  lineup(const lineup&) = delete;
  lineup& operator=(const lineup&) = delete;

  bool together() const { return together_; }

  /// Adds a program, or puts another in the place of one with this name. `prefix` goes before it.
  void add(const std::string& name, const fs::path& program, const sandbox& box = {},
           const command_line& prefix = {});
  const fs::path& program(const std::string& name) const { return programs_.at(name); }

  /// For the program itself, and for any tool that reads or runs it.
  const sandbox& sandbox_of(const std::string& name) const { return sandboxes_.at(name); }

  /// Starts these side by side, if they can live together, so that no start disturbs a timed call.
  void start(const std::vector<std::string>& names);

  /// Ends all programs; the first without waiting until they have gone.
  void kill_all();
  void stop_all();

  /// A program that fails throws stage_ended, and starts afresh for its next call. Programs that
  /// live together may be called from a thread each.
  call_result call(const std::string& name, const workload& work, std::uint64_t seed,
                   indices wanted);

  /// The simulator's report on its last call; an empty one if the program has ended.
  std::string counts(const std::string& name);

 private:
  variant_process& running(const std::string& name);

  double time_limit_;
  bool together_;
  std::map<std::string, fs::path> programs_;
  std::map<std::string, sandbox> sandboxes_;
  std::map<std::string, command_line> prefixes_;
  std::map<std::string, variant_process> running_;
  std::mutex running_mutex_;
};

}  // namespace clinic
