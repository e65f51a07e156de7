#include "system/console.hpp"
#include "terminal/views.hpp"

namespace clinic {
namespace {

std::string advice(context& clinic, const lesson& of, exit_status status) {
  const auto command = [&](const std::string& name, const std::string& options = "") {
    return styled(typed(fmt::format("{} {}{}", name, of.typed_name(), options)), style::cyan);
  };
  const lesson* after = lesson_after(clinic, of);
  std::string move_on =
      styled(typed(after != nullptr ? "open " + after->typed_name() : "list"), style::cyan);
  const auto path = clinic.course().easiest_first();
  if (const auto at = std::ranges::find(path, of.id, &lesson::id);
      path.end() - at > 1 && at[1] != after)
    move_on += "\n      On the beginner's path, the next is " +
               styled(typed("open " + at[1]->typed_name()), style::cyan);
  const std::string stuck =
      fmt::format("\n      Stuck? {} or {}", command("explain"), command("hint"));

  if (status == all_well && of.is_handout()) return move_on;
  if (status == all_well)
    return fmt::format("{} for the full story, then {}", command("solution", " --story"), move_on);
  if (has_fault(clinic, of))
    return "fix the fault that the verdict names, then " + command("check") + "\n      Stuck? " +
           command("hint");
  if (!of.suspects.empty() && !clinic.progress().diagnosed(of)) return command("diagnose");
  if (status != not_judged) return "edit, then " + command("check") + stuck;
  if (of.is_handout())
    return fmt::format("on {}, {}. Or go on with {}", of.graded_on, command("check"), move_on);
  if (clinic.is_remote() || (clinic.can_run(of) && !clinic.simulates(of)))
    return command("check") + " again";
  return fmt::format(
      "without a GPU that is all that can be told. When your edit is done,\n"
      "      compare it with {}, and go on with {}\n"
      "      For a verdict from a GPU elsewhere: {}",
      command("solution"), move_on, command("--remote HOST check"));
}

}  // namespace

bool has_fault(context& clinic, const lesson& of) {
  // Some starters are wrong on purpose, and that is then the case to diagnose.
  return clinic.work().is_edited(of) &&
         std::ranges::any_of(clinic.progress().verdicts(of), [](const auto& last) {
           return last && is_failure(*last) && *last != verdict::too_slow;
         });
}

const lesson* lesson_after(context& clinic, const lesson& of) {
  const auto& lessons = clinic.course().lessons();
  const auto here = std::ranges::find(lessons, of.id, &lesson::id);
  return lessons.end() - here > 1 ? &here[1] : nullptr;
}

std::string files_text(context& clinic, const lesson& of) {
  std::string text;
  for (const fs::path& file : of.headers()) text += "Read: " + shown(file) + '\n';
  for (const std::string& file : of.files)
    text += "Edit: " + styled(shown(clinic.work().folder(of) / file), style::cyan) + '\n';
  return text;
}

std::string next_step(context& clinic, const lesson& of, exit_status status) {
  return "Next: " + advice(clinic, of, status) + '\n';
}

}  // namespace clinic
