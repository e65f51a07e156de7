#pragma once

#include "judge/check/session.hpp"

namespace clinic {

/// A stage's verdict so far, and the small workloads that it ran.
struct judged_stage {
  stage_result result;
  std::vector<workload> workloads;
  std::optional<workload> failed_in{};
};

/// A program that has been timed, and has yet to meet the sanitizer.
struct judged_program {
  fs::path path;
  sandbox box;
  std::vector<judged_stage> stages{};
};

/// How many programs may be sanitized side by side. The sanitizer is slow to start and needs little
/// of the GPU, so a class is judged in groups of this size.
std::size_t sanitized_at_once(session& judging);

/// Repeats the workloads of the stages that passed under compute-sanitizer: all under memcheck,
/// and each stage's last under racecheck if the program uses shared memory. A finding makes the
/// stage `wrong`; a sanitizer that is missing or will not run leaves a note.
/// A stage that failed by a stray access is repeated too, to learn its source line.
/// Gives the results of those stages again.
std::vector<stage_result> sanitize(session& judging, const judged_program& program);

}  // namespace clinic
