#pragma once

#include <nlohmann/json.hpp>

#include "context.hpp"
#include "explain/views/explanation.hpp"
#include "judging/judging.hpp"

namespace clinic {

/// These run a variant on this machine's GPU, in the simulator or on the remote host. Where none
/// can, this and `trace_variant` fall back on a recorded run, in which the starter stands in for
/// the student's files. They throw stage_ended if there is nothing to show.
std::string symptom_text(context& clinic, const lesson& of, const std::string& variant);

struct traced_variant {
  nlohmann::json document;
  explanation explained;
  bool recorded = false;
};

/// Only a remote host reads counters for this; here, `add_counters` does. A `stage` that times an
/// input of its own has that one traced.
traced_variant trace_variant(context& clinic, const lesson& of, const std::string& variant,
                             int stage = 1, bool with_counters = false);

/// Explain's first finding in the student's own program, if it can be traced and has one.
struct top_finding {
  std::string id;
  std::string sentence;
};
std::optional<top_finding> find_top_finding(context& clinic, const lesson& of, int stage);

struct checked_lesson {
  lesson_results results;
  nlohmann::json device;  ///< null without a GPU
};

/// Verdicts on `yours` go into the student's progress.
checked_lesson check_variant(context& clinic, const lesson& of, const std::string& variant,
                             std::optional<std::uint64_t> seed = {});

/// Whether the student is told the cause without asking: only once they have found it.
bool shows_findings(context& clinic, const lesson& of);

/// Once the student has made the diagnosis, the first `too-slow` gets the top finding as a note.
void add_top_finding(context& clinic, const lesson& of, lesson_results& results);

/// Sends the course and the student's files to the remote host, and runs `clinic` there, all in
/// one ssh connection. Gives its status and standard output; its progress shows as it comes.
finished run_remotely(context& clinic, const command_line& arguments);

}  // namespace clinic
