#pragma once

#include "building/compile.hpp"
#include "course/course.hpp"
#include "course/patch.hpp"
#include "explain/trace/capture.hpp"
#include "workspace/progress.hpp"
#include "workspace/workspace.hpp"

namespace clinic {

enum exit_status : std::uint8_t { all_well = 0, stage_failed = 1, bad_usage = 2, not_judged = 3 };

/// A machine that is reached by the user's own ssh set-up.
struct remote_host {
  std::string name{};
  std::string prefix{};  ///< shell text that goes before `clinic` there, such as "srun --gpus=1"
};

/// Whether lessons run in the simulator.
enum class simulation_mode : std::uint8_t { without_gpu, always, never };

/// What every command works with: a course, its build, and a student's workspace.
class context {
 public:
  /// Empty folders stand for the installation's own course, and the usual workspace.
  context(const installation& home, const fs::path& course_folder, const fs::path& work_folder,
          remote_host remote, simulation_mode mode);

  /// Where programs are run; its name is empty for this machine.
  const remote_host& remote() const { return remote_; }
  bool is_remote() const { return !remote_.name.empty(); }

  const clinic::course& course() const { return course_; }
  const workspace& work() const { return work_; }
  const course_build& build() const { return build_; }

  /// Makes the workspace if there is none.
  clinic::progress& progress();

  /// Asked for once, and only when a lesson needs one.
  const std::optional<device_info>& gpu();
  std::string device_name() { return gpu().value_or(device_info{.name = "the CPU"}).name; }
  simulation_mode mode() const { return mode_; }
  bool simulates(const lesson& of);

  /// Whether the simulator can run its programs, when it is asked to.
  static bool suits_simulator(const lesson& of);

  /// Does this as under --simulate.
  void in_simulator(const std::function<void()>& work);

  bool can_run(const lesson& of) { return !of.needs_gpu || gpu().has_value() || simulates(of); }

  /// Whether the work that its stages are timed on can be run here.
  bool can_measure(const lesson& of) { return simulates(of) ? of.simulated_sms > 0 : can_run(of); }

  /// Holds the lesson's own programs and their recipe: those for the simulator, if it is used.
  fs::path programs_of(const lesson& of) {
    return build_.folder(of) / (simulates(of) ? "simulated" : "");
  }

  recipe_parts recipe(const lesson& of) { return build_.recipe(programs_of(of)); }

  /// The lesson that the student is on. Naming one moves them to it.
  const lesson& lesson_or_current(const std::string& name);

  /// The stage with this number or, for 0, the one that the student has reached.
  const stage_info& stage_or_current(const lesson& of, int number);

  /// Builds the lesson's check and, if they can be run here, its own programs.
  void build_lesson(const lesson& of);

  /// Builds only its check.
  void build_check(const lesson& of) { make(of, ".check"); }

  /// Builds its programs even without a GPU, for a check that reads their code.
  void build_whole_lesson(const lesson& of) { make(of, ""); }

  /// The same for many in one build, since one lesson has too few files to keep the cores busy.
  void build_whole_lessons(const std::vector<const lesson*>& lessons);

  /// Builds "yours", "starter", "solution", "stage<k>", or a patch by its name.
  built_program build_variant(const lesson& of, const std::string& variant);

  fs::path your_program(const lesson& of) {
    return work_.build_folder() / of.id / (simulates(of) ? "simulated/yours" : "yours");
  }

  /// Builds the tracer. There must be a GPU.
  tracing_kit tracing();

  /// Builds these side by side.
  std::vector<built_program> build_patches(const lesson& of, const std::vector<patch>& patches);

 private:
  /// `part` ends the name of a target, such as ".parts".
  std::string target_of(const lesson& of, const std::string& part);
  void make(const lesson& of, const std::string& part);
  built_program build_yours(const lesson& of);

  clinic::course course_;
  workspace work_;
  course_build build_;
  remote_host remote_;
  simulation_mode mode_;
  std::optional<clinic::progress> progress_;
  std::optional<device_info> gpu_;
  bool looked_for_gpu_ = false;
};

}  // namespace clinic
