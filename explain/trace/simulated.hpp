#pragma once

#include "explain/trace/trace.hpp"

/// Traces from the simulator, with its counts. A cost stands where a microsecond would.
namespace clinic {

nlohmann::json simulate_lesson_trace(const lesson& of, const fs::path& program,
                                     const command_line& options = {"--profile"});

/// Of any program that was built for the simulator. It is stopped after `most_seconds`, and what it
/// prints goes to standard error. Throws stage_ended if nothing of it could be counted.
stored_trace simulate_trace(const command_line& command, double most_seconds);

}  // namespace clinic
