#include "explain/trace/capture.hpp"

#include "explain/trace/compiled_code.hpp"
#include "explain/trace/traced_process.hpp"
#include "program/profile.hpp"
#include "system/console.hpp"
#include "system/scratch_folder.hpp"

namespace clinic {
namespace {

using nlohmann::json;

/// Where the tracer writes, and the environment that makes a program load it.
class trace_folder {
 public:
  explicit trace_folder(const tracing_kit& kit)
      : tracer_(kit.build / "bin" / "libclinic_tracer.so") {}

  command_line environment() const {
    return {"CUDA_INJECTION64_PATH=" + tracer_.string(),
            "NVTX_INJECTION64_PATH=" + tracer_.string(),
            "CLINIC_TRACE_FOLDER=" + folder_.path().string()};
  }

  /// The one that did the most.
  traced_process busiest(const std::string& range, std::vector<std::string>& notes) const {
    auto files = entries_of(folder_.path());
    std::erase_if(files, [](const fs::path& file) { return file.extension() != ".events"; });
    if (files.empty()) return {};
    if (files.size() > 1)
      notes.push_back(fmt::format("{} processes used CUDA; this is the busiest", files.size()));
    return read_traced_process(
        std::ranges::max(files, {}, [](const auto& file) { return fs::file_size(file); }), range,
        notes);
  }

  json account() const {
    const fs::path file = folder_.path() / "account.json";
    return fs::exists(file) ? json::parse(read_file(file)) : json::object();
  }

 private:
  fs::path tracer_;
  scratch_folder folder_{scratch_folder::temporary("trace")};
};

// Measured once for each GPU and driver.
json measured_limits(const tracing_kit& kit) {
  const device_info& gpu = kit.gpu;
  const auto key = fingerprint(fmt::format("{} {} {}", gpu.name, gpu.bus_id, gpu.driver_version));
  const fs::path kept = kit.build / "limits" / (key + ".json");
  if (!fs::exists(kept) || !json::parse(read_file(kept), nullptr, false).contains("memory")) {
    const finished measured = run_to_end({kit.build / "bin" / "clinic_limits"}, 60);
    if (!measured.succeeded())
      throw bad_input("the GPU's limits could not be measured: " + trimmed(measured.output) +
                      ". `nvidia-smi` shows whether it is full");
    write_file(kept, measured.output);
  }
  return json::parse(read_file(kept));
}

stored_trace assemble(const tracing_kit& kit, const trace_folder& folder,
                      const command_line& command, const std::string& range,
                      std::vector<std::string> notes) {
  traced_process process = folder.busiest(range, notes);
  if (!process.used_gpu)
    throw bad_input(command.front() +
                    " left no trace of a kernel or a copy. It must use CUDA, and end by returning "
                    "from main or by exit()");

  const json code = compiled_code(process.files, process.events, kit.gpu.architecture, notes);
  json header{{"format", 1},
              {"device", kit.gpu},
              {"limits", measured_limits(kit)},
              {"command", command},
              {"range", range},
              {"code", code},
              {"managed_memory", process.uses_managed_memory},
              {"account", folder.account()},
              {"notes", notes}};
  if (process.is_cut) header["is_partial"] = true;
  if (!process.framework.empty()) header["framework"] = process.framework;
  return {std::move(header), std::move(process.events)};
}

}  // namespace

void run_for_profile(const command_line& program, double seconds, const command_line& environment) {
  const finished done = run_capped(program, seconds, environment);
  if (!done.succeeded())
    throw stage_ended(verdict::broken,
                      fmt::format("the program {}\n{:.1000}", done.ending(), done.output));
}

stored_trace capture_trace(const tracing_kit& kit, const command_line& command,
                           const std::string& range) {
  const trace_folder folder(kit);
  std::vector<std::string> notes;
  const int status = run_attached(command, folder.environment(), streams::to_errors);
  if (status != 0) notes.push_back("the program " + describe_exit(status));
  const status_line reading("Reading the trace");
  stored_trace traced = assemble(kit, folder, command, range, notes);
  if (status != 0) traced.header["is_partial"] = true;
  return traced;
}

json capture_lesson_trace(const tracing_kit& kit, const lesson& of, const fs::path& program,
                          const command_line& options) {
  const trace_folder folder(kit);
  const status_line status("Tracing " + of.id);
  run_for_profile(command_line{program} + options, 3 * of.time_limit, folder.environment());
  stored_trace traced =
      assemble(kit, folder, command_line{shown(program)} + options, profiled_range, {});
  traced.header["account"].erase("counts");
  return json::parse(trace_text(traced));
}

}  // namespace clinic
