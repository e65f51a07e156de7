#include "judging/sandboxes.hpp"

#include <unistd.h>

#include "program/device.hpp"
#include "system/text.hpp"

namespace clinic {
namespace {

constexpr std::size_t most_memory = 8192 * mebibyte;
constexpr std::size_t most_file_bytes = 512 * mebibyte;
constexpr int most_threads = 512;

command_line bare_environment() {
  command_line words = words_of("env -i LC_ALL=C HOME=/tmp");
  for (const char* name : {"PATH", "LD_LIBRARY_PATH", "CUDA_VISIBLE_DEVICES", "CUDA_DEVICE_ORDER"})
    if (const char* value = std::getenv(name)) words.push_back(fmt::format("{}={}", name, value));
  return words;
}

// No limit on processes binds root.
command_line leaving_root() {
  return words_of(geteuid() == 0 ? "setpriv --reuid=65534 --regid=65534 --clear-groups" : "");
}

// CUDA reserves far more addresses than it uses, so there the cap is on private memory.
command_line resource_caps(const sandbox_plan& plan) {
  return words_of(fmt::format("prlimit --{}={} --fsize={} --nproc={} --core=0",
                              plan.with_gpu ? "data" : "as", most_memory, most_file_bytes,
                              most_threads));
}

// Whether the path differs from what the folders above it would make it.
bool needs_a_mount(const sandbox_plan& plan, const fs::path& path) {
  fs::path above = path.parent_path();
  while (above.has_relative_path() && !plan.shows.contains(above)) above = above.parent_path();
  return fs::exists(path) &&
         plan.shows.at(path) != (plan.shows.contains(above) && plan.shows.at(above));
}

// --perms came with release 0.5, and --size with 0.7.
command_line temporary_folders() {
  const std::string help = on_path("bwrap") ? run_to_end({"bwrap", "--help"}, 60).output : "";
  command_line words;
  for (const char* folder : {"/tmp", "/dev/shm"}) {
    if (contains(help, "--perms")) words.insert(words.end(), {"--perms", "1777"});
    if (contains(help, "--size"))
      words.insert(words.end(), {"--size", std::to_string(most_file_bytes)});
    words.insert(words.end(), {"--tmpfs", folder});
  }
  return words;
}

sandbox in_bubblewrap(const sandbox_plan& plan) {
  command_line walls = bare_environment() +
                       words_of(
                           "bwrap --unshare-ipc --unshare-pid --unshare-net --unshare-uts "
                           "--die-with-parent --new-session --chdir /tmp --proc /proc --dev /dev") +
                       temporary_folders();
  for (const fs::path& device : entries_of("/dev"))
    if (plan.with_gpu && (device.filename().string().starts_with("nvidia") || device == "/dev/dxg"))
      walls.insert(walls.end(), {"--dev-bind", device, device});

  command_line covers;
  for (const auto& [path, wanted] : plan.shows) {
    if (!needs_a_mount(plan, path)) continue;
    if (wanted) {
      walls = walls + binding("--ro-bind", path);
    } else if (!fs::is_directory(path)) {
      walls.insert(walls.end(), {"--ro-bind", "/dev/null", path});
    } else {
      walls.insert(walls.end(), {"--tmpfs", path});
      covers.insert(covers.end(), {"--remount-ro", path});
    }
  }
  return {walls, covers + words_of("--remount-ro /dev --remount-ro / --") + leaving_root() +
                     resource_caps(plan)};
}

// Apptainer cannot mount through a cover, so a folder with a secret goes in piece by piece.
void show_in_pieces(const sandbox_plan& plan, const fs::path& path, sandbox& box) {
  const bool has_secret = std::ranges::any_of(plan.shows, [&](const auto& each) {
    return !each.second && each.first.native().starts_with(path.native() + "/");
  });
  if (!has_secret) {
    box.walls = box.walls + box.showing(path, false);
    return;
  }
  for (const fs::path& entry : entries_of(path)) {
    const auto listed = plan.shows.find(fs::weakly_canonical(entry));
    if (fs::exists(entry) && (listed == plan.shows.end() || listed->second))
      show_in_pieces(plan, entry, box);
  }
}

// The image is empty: the machine's own programs are mounted into it.
sandbox in_apptainer(const sandbox_plan& plan, const fs::path& image) {
  for (const char* folder : {"dev", "etc", "proc", "tmp", "var/tmp"})
    fs::create_directories(image / folder);
  sandbox box{
      bare_environment() + leaving_root() +
          words_of("apptainer --silent --nocolor exec --containall --no-eval --net --network none "
                   "--no-mount hostfs,bind-paths,cwd,home,sys --pwd /tmp"),
      command_line{image} + bare_environment() + resource_caps(plan), "apptainer"};
  if (plan.with_gpu) box.walls.emplace_back("--nv");
  for (const auto& [path, wanted] : plan.shows)
    if (wanted && needs_a_mount(plan, path)) show_in_pieces(plan, path, box);
  return box;
}

std::string remedy_for(const std::string& tool, const std::string& said) {
  const fs::path restriction = "/proc/sys/kernel/apparmor_restrict_unprivileged_userns";
  const bool is_refused = contains(said, "uid map") || contains(said, "RTM_NEWADDR") ||
                          (fs::exists(restriction) && read_file(restriction).starts_with('1'));
  if (is_refused)
    return "AppArmor keeps it from using a user namespace, as on Ubuntu 24.04. An administrator "
           "can allow that with the profile in docs/grading.md";
  if (tool == "bubblewrap" && contains(said, "Unknown option")) return "Install a newer one";
  std::string needs =
      "It needs user namespaces: ask for the sysctl user.max_user_namespaces to be above 0";
  if (tool != "apptainer" || geteuid() != 0) return needs;
  return "For root it runs as the user nobody: make Apptainer, the course and the folders above "
         "them readable by all.\n  " +
         needs;
}

}  // namespace

sandbox make_sandbox(const std::string& tool, const sandbox_plan& plan, const fs::path& scratch) {
  if (tool == "bubblewrap") return in_bubblewrap(plan);
  if (tool == "apptainer") return in_apptainer(plan, scratch / "image");
  if (tool == "user")
    return {command_line{"env", "--chdir=/tmp"} + bare_environment() + leaving_root(),
            words_of("setpriv --no-new-privs") + resource_caps(plan), tool};
  throw bad_input(fmt::format("CLINIC_SANDBOX has {:?}; use bubblewrap, apptainer or user", tool));
}

std::string obstacle_to(const sandbox& box) {
  if (box.tool == "user") return geteuid() == 0 ? "" : "only root can become another user";
  if (const std::string program = box.tool == "bubblewrap" ? "bwrap" : box.tool; !on_path(program))
    return program + " is not on the path. Install it, or load its module";
  const finished tried = run_to_end(box.around({"true"}, {}), 60);
  if (tried.succeeded()) return "";
  return fmt::format("{}\n  {}", trimmed(tried.output), remedy_for(box.tool, tried.output));
}

}  // namespace clinic
