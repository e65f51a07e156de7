#include "judge/lineup.hpp"

#include "judge/verdict.hpp"

namespace clinic {

bool fit_together(const device_info& device, std::size_t free_bytes, std::size_t variants) {
  // A context reserves stack for every thread that can be resident, so it grows with the SMs.
  const std::size_t context = (128 + 4 * static_cast<std::size_t>(device.sm_count)) * mebibyte;
  const std::size_t flush_buffer = 2 * device.l2_bytes;
  return !device.exclusive &&
         variants * (context + flush_buffer + memory_budget(device)) <= free_bytes;
}

void lineup::add(const std::string& name, const fs::path& program, const sandbox& box,
                 const command_line& prefix) {
  running_.erase(name);
  programs_[name] = program;
  sandboxes_[name] = box;
  prefixes_[name] = prefix;
}

void lineup::start(const std::vector<std::string>& names) {
  if (!together_) return;
  for (const auto& name : names) running(name);
  for (const auto& name : names) {
    try {
      running(name).wait_until_ready();
    } catch (const stage_ended&) {
      running_.erase(name);  // it will fail again when called, within a stage
    }
  }
}

void lineup::kill_all() {
  for (auto& [name, variant] : running_) variant.child().kill();
}

void lineup::stop_all() {
  kill_all();
  running_.clear();
}

variant_process& lineup::running(const std::string& name) {
  const std::lock_guard lock(running_mutex_);
  if (!together_ && !running_.contains(name)) stop_all();
  if (const auto found = running_.find(name); found != running_.end()) return found->second;
  const command_line command =
      sandbox_of(name).around(prefixes_.at(name) + command_line{program(name)}, {program(name)});
  return running_.try_emplace(name, command, time_limit_).first->second;
}

call_result lineup::call(const std::string& name, const workload& work, std::uint64_t seed,
                         indices wanted) {
  try {
    return running(name).call(work, seed, wanted);
  } catch (const stage_ended&) {
    const std::lock_guard lock(running_mutex_);
    running_.erase(name);
    throw;
  }
}

std::string lineup::counts(const std::string& name) {
  std::unique_lock lock(running_mutex_);
  const auto found = running_.find(name);
  if (found == running_.end()) return "{}";
  lock.unlock();
  return found->second.counts();
}

}  // namespace clinic
