#pragma once

#include <nlohmann/json.hpp>

#include "explain/trace/trace.hpp"
#include "judge/lesson.hpp"
#include "program/device.hpp"
#include "system/process.hpp"

namespace clinic {

/// A GPU, and the build folder that has the tracer and `clinic_limits` for it.
struct tracing_kit {
  device_info gpu;
  fs::path build;
};

/// Runs any CUDA program once under the tracer, and gives the document that `load_trace` reads.
/// What the program prints goes to standard error.
stored_trace capture_trace(const tracing_kit& kit, const command_line& command,
                           const std::string& range);

/// The same for a lesson's program, with the `options` that make it do its timed work once.
/// Throws stage_ended if the program fails or does not end.
nlohmann::json capture_lesson_trace(const tracing_kit& kit, const lesson& of,
                                    const fs::path& program, const command_line& options);

/// Runs a lesson's program with those options. Throws stage_ended if it fails or does not end.
void run_for_profile(const command_line& program, double seconds, const command_line& environment);

/// Turns the tracer's records into a trace's events: in order, timed from the first record, with
/// ranges paired and start-up marked. Given a `range`, only what lies in it is kept.
/// Throws bad_input if the program had no such range.
nlohmann::json tidy_events(std::vector<nlohmann::json> records, const std::string& range);

}  // namespace clinic
