#pragma once

#include <nlohmann/json_fwd.hpp>

#include "context.hpp"
#include "system/sandbox.hpp"

namespace clinic {

using lesson_results = std::vector<stage_result>;

/// How a lesson's check is run.
struct judging_options {
  std::optional<std::uint64_t> seed{};
  sandbox box{};
  int up_to = 0;  ///< if given, the only stage that is timed, and the last that is judged
  bool faults_only = false;  ///< nothing is timed
};

/// Has the lesson's check program judge each of these, and gives every stage of each.
std::vector<lesson_results> judge(context& clinic, const lesson& of,
                                  const std::vector<built_program>& programs,
                                  const judging_options& options = {});

/// The same, handing over each program's index and verdicts as soon as they are final.
using results_handler = std::function<void(std::size_t, const lesson_results&)>;
void judge_each(context& clinic, const lesson& of, const std::vector<built_program>& programs,
                const judging_options& options, const results_handler& on_judged);

/// Compiles and judges the student's files with the least delay. It times no stage before `focus`
/// and judges none after a failure; those are `not-run`. `on_change` sees each verdict as it comes.
lesson_results judge_on_save(context& clinic, const lesson& of, int focus,
                             const std::function<void(const stage_result&)>& on_change);

/// The `job` and `size` that a later stage times here; null if its check names none of its own.
nlohmann::json own_workload(context& clinic, const lesson& of, int stage);

/// The figures of the lesson's benchmark, and whether it ran to its end with every target met.
std::pair<nlohmann::json, bool> run_benchmark(context& clinic, const lesson& of);

exit_status status_of(const lesson_results& results);

enum class agreement : std::uint8_t { holds, refuted, inconclusive, no_effect, untestable };

/// A verdict that was known beforehand, as it came out.
struct known_verdict {
  std::string variant;
  stage_result result;
  agreement found;
  expectation expected;
};

/// Judges the starter, which must fail every stage; each solution, which must pass up to its own
/// stage and fail the next; and these answers. The first two are judged `copies` times.
std::vector<known_verdict> judge_known(context& clinic, const lesson& of,
                                       const std::vector<patch>& answers = {}, int copies = 1);

/// Where somebody else's files are compiled, and where their program runs.
struct containment {
  sandbox compiling;
  sandbox running;
};

/// Both show the system's programs and libraries and the toolchain, but never the course or these
/// private paths. Throws bad_input if no sandbox works here. The lesson must be built.
containment contain(context& clinic, const lesson& of, std::vector<fs::path> private_paths);

/// Three kernels with all fault checks, beside the same in Oclgrind with its check for races.
/// Throws `not-run` if Oclgrind is not installed.
nlohmann::json speed_beside_oclgrind(context& clinic);

/// The slower of the verdicts on a lesson's starter and on its solution, once they are compiled.
nlohmann::json speed_of_verdicts(context& clinic, const lesson& of);

}  // namespace clinic
