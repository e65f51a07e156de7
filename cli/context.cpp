#include "context.hpp"

#include "system/console.hpp"
#include "system/in_parallel.hpp"

namespace clinic {
namespace {

void warn_of_edited_starters(const lesson& of, const workspace& work) {
  for (const std::string& file : edited_starters(of))
    fmt::print(stderr,
               "Note: {0} has been edited. It is the baseline of your speedup, and is not what "
               "gets checked.\nTo move the edit over, and keep a backup of your copy:\n"
               "  cp --backup=numbered {0} {1}\n  git restore {0}\n\n",
               shell_word(shown(of.folder / file)), shell_word(shown(work.folder(of) / file)));
}

fs::path usual_workspace(const installation& home, const fs::path& course) {
  if (const auto here = workspace::around_here()) return *here;
  if (home.is_package())
    throw bad_input("this folder is not in a workspace. Go to yours, or start one with: " +
                    typed("init FOLDER"));
  return course / "work";
}

bool has_cuda_code(const lesson& of) {
  const auto is_cuda = [](const fs::path& file) { return file.extension() == ".cu"; };
  return std::ranges::any_of(of.files, is_cuda) ||
         std::ranges::any_of(entries_of(of.folder / "harness"), is_cuda);
}

// The same search path as scripts/path.sh gives, for a `clinic` that no launcher has started.
void find_tools_in(const fs::path& deps) {
  const std::string toolkit =
      environment("CUDA_HOME").empty() ? "/usr/local/cuda" : environment("CUDA_HOME");
  const std::string path = environment("PATH").empty() ? "/usr/bin" : environment("PATH");
  setenv("CLINIC_DEPS", deps.c_str(), 1);
  setenv("PATH", fmt::format("{}/tools/bin:{}:{}/bin", deps.string(), path, toolkit).c_str(), 1);
}

}  // namespace

context::context(const installation& home, const fs::path& course_folder,
                 const fs::path& work_folder, remote_host remote, simulation_mode mode)
    : course_(course_folder.empty() ? home.sources : course_folder),
      work_(work_folder.empty() ? usual_workspace(home, course_.root()) : work_folder),
      build_(home, course_.root(), work_.build_folder() / "course"),
      remote_(std::move(remote)),
      mode_(mode) {
  if (home.is_package()) find_tools_in(work_.build_folder() / "deps");
}

progress& context::progress() {
  if (progress_) return *progress_;
  for (const lesson& each : course_.lessons())
    for (const std::string& notice : work_.provide(each)) fmt::print(stderr, "Note: {}\n", notice);
  describe_to_editors(build_, course_.lessons(), work_.root());
  return progress_.emplace(work_);
}

const std::optional<device_info>& context::gpu() {
  if (!looked_for_gpu_ && std::ranges::any_of(course_.lessons(), &lesson::needs_gpu))
    gpu_ = find_gpu();
  looked_for_gpu_ = true;
  return gpu_;
}

const lesson& context::lesson_or_current(const std::string& name) {
  if (name.empty()) return progress().current(course_);
  const lesson& named = course_.find(name);
  progress().set_current(named);
  return named;
}

const stage_info& context::stage_or_current(const lesson& of, int number) {
  if (number < 0 || number > of.last_stage())
    throw bad_input(
        fmt::format("{} has no stage {}; choose 1 to {}", of.id, number, of.last_stage()));
  return of.stages.at((number > 0 ? number : progress().reached_stage(of)) - 1);
}

bool context::suits_simulator(const lesson& of) { return of.needs_gpu && has_cuda_code(of); }

void context::in_simulator(const std::function<void()>& work) {
  const auto restore = [usual = mode_](simulation_mode* mode) { *mode = usual; };
  const std::unique_ptr<simulation_mode, decltype(restore)> restored(&mode_, restore);
  mode_ = simulation_mode::always;
  work();
}

bool context::simulates(const lesson& of) {
  if (mode_ == simulation_mode::never || !suits_simulator(of)) return false;
  if (mode_ == simulation_mode::always) return true;
  // A package installs its tools with its first build.
  return !is_remote() && !gpu() && (on_path("nvcc") || build_.is_package());
}

std::string context::target_of(const lesson& of, const std::string& part) {
  return of.id + (part != ".check" && simulates(of) ? ".simulated" : "") + part;
}

void context::make(const lesson& of, const std::string& part) {
  build_.make({target_of(of, part)}, of.needs_gpu ? gpu() : std::nullopt);
}

void context::build_whole_lessons(const std::vector<const lesson*>& lessons) {
  command_line targets;
  for (const lesson* each : lessons) targets.push_back(target_of(*each, ""));
  if (!targets.empty()) build_.make(targets, gpu());
}

tracing_kit context::tracing() {
  build_.make({"clinic_tracer", "clinic_limits"}, gpu());
  return {gpu().value_or(device_info{}), build_.folder()};
}

void context::build_lesson(const lesson& of) { make(of, can_run(of) ? "" : ".check"); }

built_program context::build_yours(const lesson& of) {
  progress();
  warn_of_edited_starters(of, work_);
  make(of, ".parts");
  describe_to_editors(build_, course_.lessons(), work_.root());
  const status_line status("Compiling " + shown(work_.folder(of)));
  return compile_folder(of, recipe(of), work_.folder(of), your_program(of));
}

built_program context::build_variant(const lesson& of, const std::string& variant) {
  if (variant == "yours") return build_yours(of);
  if (variant != "starter") course_.require_solutions("a variant other than yours or starter");
  if (const auto stage = stage_of_variant(of, variant)) {
    make(of, "." + stage_variant(*stage));
    return {programs_of(of) / stage_variant(*stage)};
  }
  for (const patch& each : all_patches(of))
    if (each.name == variant) return build_patches(of, {each}).front();
  throw bad_input(
      fmt::format("{} has no variant {:?}. Choose yours, starter, solution, or stage1{}", of.id,
                  variant, of.last_stage() > 1 ? " to " + stage_variant(of.last_stage()) : ""));
}

std::vector<built_program> context::build_patches(const lesson& of,
                                                  const std::vector<patch>& patches) {
  make(of, ".parts");
  status_line status("Compiling variants of " + of.id);
  std::vector<built_program> programs(patches.size());
  const fs::path patched = programs_of(of) / "patched";
  const recipe_parts parts = recipe(of);
  lesson for_experiments = of;  // they are nobody's answer, and a limit may be a library's call
  for_experiments.own_kernels.clear();
  in_parallel(patches.size(), [&](std::size_t i) {
    status.set(fmt::format("Compiling variants of {} [{}/{}]", of.id, i + 1, patches.size()));
    const fs::path folder = patched / patches[i].name;
    apply(patches[i], of, folder);
    const bool is_experiment = patches[i].file.parent_path() == of.solutions() / "experiments";
    programs[i] = compile_folder(is_experiment ? for_experiments : of, parts, folder,
                                 folder / patches[i].name);
  });
  return programs;
}

}  // namespace clinic
