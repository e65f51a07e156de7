#include "building/course_build.hpp"

#include <nlohmann/json.hpp>

#include <regex>

#include "system/console.hpp"
#include "system/file_lock.hpp"

namespace clinic {
namespace {

constexpr double build_seconds = 3600;

std::string without_steps(const std::string& log) {
  auto lines = lines_of(log);
  std::erase_if(lines, [](const std::string& line) { return line.starts_with('['); });
  return fmt::to_string(fmt::join(lines, "\n"));
}

bool has_old_toolkit(const fs::path& build, const fs::path& sources) {
  const char* deps = std::getenv("CLINIC_DEPS");
  const fs::path installed = (deps != nullptr ? deps : sources / ".deps") / "new-toolkit";
  const fs::path configured = build / "CMakeFiles" / "configured";
  return fs::exists(installed) && (!fs::exists(configured) || fs::last_write_time(installed) >
                                                                  fs::last_write_time(configured));
}

}  // namespace

course_build::course_build(installation home, const fs::path& course, const fs::path& elsewhere)
    : home_(std::move(home)), course_(course) {
  home_.sources = fs::weakly_canonical(home_.sources);
  folder_ = is_own_course() ? home_.build : elsewhere;
}

void course_build::configure(const std::optional<device_info>& gpu) const {
  const bool configured = fs::exists(folder_ / "build.ninja");
  const std::string cache = configured ? read_file(folder_ / "CMakeCache.txt") : "";
  const auto cached = [&](const std::string& entry) { return contains(cache, entry + '\n'); };
  const std::string course = "CLINIC_COURSE:PATH=" + course_.string();

  const auto architecture =
      gpu ? fmt::format("CLINIC_ARCHITECTURE:STRING={}", gpu->architecture) : "";
  // A build folder is tied to its paths, which change when a workspace is moved or copied.
  const bool moved =
      !(cached(course) && cached("CMAKE_CACHEFILE_DIR:INTERNAL=" + folder_.string()) &&
        cached("CMAKE_HOME_DIRECTORY:INTERNAL=" + home_.sources.string()));
  const bool unsettled =
      (gpu && !cached(architecture)) || cached("CMAKE_CUDA_COMPILER:FILEPATH=NOTFOUND");

  // A package has no launcher to do this.
  if (home_.is_package() && (moved || unsettled || std::getenv("CLINIC_CUDA_VERSION") != nullptr) &&
      run_attached({home_.sources / "scripts" / "setup.sh"}, {}, streams::to_errors) != 0)
    throw bad_input("the tools that the course needs are not all there; see above");

  command_line changes;
  if (!is_own_course() && (moved || has_old_toolkit(folder_, home_.sources))) {
    changes = {"--fresh", "-GNinja", "-D" + course, "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"};
    if (const fs::path built = home_.build / "clinic-targets.cmake";
        !home_.is_package() && fs::exists(built))
      changes.push_back("-DCLINIC_PREBUILT=" + built.string());
  }
  if (changes.empty() && !unsettled) return;
  if (gpu) changes.push_back("-D" + architecture);
  changes.insert(changes.begin(), {"cmake", "-S", home_.sources, "-B", folder_});
  if (const finished done = run_to_end(changes, build_seconds); !done.succeeded())
    throw bad_input("the build cannot be configured:\n" + done.output);
}

recipe_parts course_build::recipe(const fs::path& part) const {
  for (const bool is_rewritten : {false, true}) {
    try {
      const auto read = nlohmann::json::parse(read_file(part / "recipe.json")).get<recipe_parts>();
      if (read.contains("cuda") && !read.at("cxx").empty() && !read.at("link").empty() &&
          !read.at("libraries").empty())
        return read;
    } catch (const std::exception&) {
      if (is_rewritten) break;
    }
    const file_lock lock(folder_ / "lock");
    run_to_end({"cmake", folder_}, build_seconds);
  }
  throw bad_input(fmt::format("{} is damaged. Delete {}; your files are not affected",
                              (part / "recipe.json").string(), folder_.string()));
}

void course_build::make(const command_line& targets, const std::optional<device_info>& gpu) const {
  status_line status("Waiting for another clinic's build");
  const file_lock lock(folder_ / "lock");
  const std::string building =
      fmt::format("Building {}{}, once only", targets.front().substr(0, targets.front().find('.')),
                  targets.size() > 1 ? " and more" : "");
  status.set(building);
  configure(gpu);

  command_line command{"cmake", "--build", folder_, "--target"};
  command.insert(command.end(), targets.begin(), targets.end());
  const finished done = run_to_end(command, build_seconds, [&](const std::string& line) {
    if (line.starts_with('[') && !line.starts_with("[0/"))
      status.set(building + " " + line.substr(0, line.find(' ')));
  });
  if (done.succeeded()) return;
  if (contains(done.output, "unknown target 'clinic_tracer'") &&
      !contains(read_file(folder_ / "CMakeCache.txt"), "CMAKE_CUDA_COMPILER:FILEPATH=NOTFOUND"))
    throw bad_input(
        "tracing needs CUPTI, which this CUDA Toolkit lacks. Install its cuda-cupti package, and "
        "delete " +
        folder_.string());
  if (contains(done.output, "unknown target"))
    throw bad_input("no working CUDA compiler was found. To see why, run: " + typed("doctor"));
  throw bad_input(
      fmt::format("{}\nThe course's own files do not build. Unless you are writing a lesson, your "
                  "edits belong in the workspace: undo any in lessons/, solutions/ or common/",
                  without_steps(done.output)));
}

int toolkit_version() {
  const std::string banner = on_path("nvcc") ? run_to_end({"nvcc", "--version"}, 30).output : "";
  std::smatch release;
  if (!std::regex_search(banner, release, std::regex(R"(release (\d+)\.(\d+))"))) return 0;
  return 1000 * std::stoi(release[1]) + 10 * std::stoi(release[2]);
}

std::string version_text(int version) {
  return std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
}

}  // namespace clinic
