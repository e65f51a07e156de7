#include "commands/commands.hpp"

namespace clinic {
namespace {

// The hint for the top finding in the student's code, else for their verdict, else the usual one.
const hint& fitting_hint(context& clinic, const lesson& of, const stage_info& stage) {
  std::vector<std::string> situations;
  const auto last = clinic.progress().verdicts(of).at(stage.number - 1);
  if (stage.hints.size() > 1 && !(last && lets_student_go_on(*last))) {
    if (const auto found = find_top_finding(clinic, of, stage.number))
      situations.push_back(found->id);
    if (last) situations.emplace_back(name_of(*last));
  }
  for (const std::string& situation : situations)
    if (const auto fits = std::ranges::find(stage.hints, situation, &hint::when);
        fits != stage.hints.end())
      return *fits;
  return *std::ranges::find(stage.hints, "", &hint::when);
}

}  // namespace

int hint_command(context& clinic, const arguments& given) {
  const lesson& chosen = clinic.lesson_or_current(given.lesson);
  const stage_info& stage = clinic.stage_or_current(chosen, given.stage);
  const std::string show_solution =
      chosen.is_handout()
          ? "your instructor to ask"
          : typed(fmt::format("solution {} --stage {}", chosen.typed_name(), stage.number));
  if (stage.hints.empty()) throw bad_input("this stage has no hints; there is " + show_solution);

  const hint& fitting = fitting_hint(clinic, chosen, stage);
  constexpr std::array names{"Where to look", "What it means", "What to change"};
  const auto steps = std::min(
      static_cast<std::size_t>(clinic.progress().take_hint(chosen, stage.number, fitting.when)),
      names.size());
  fmt::print("{}\n\n", styled(fmt::format("{}, stage {}: {}", chosen.id, stage.number, stage.title),
                              style::bold));
  for (std::size_t step = 0; step < steps; ++step)
    fmt::print("Hint {} of 3. {}:\n{}\n", step + 1, names.at(step),
               wrapped(fitting.steps.at(step), 2));
  fmt::print("{}\n", steps < names.size()
                         ? "Ask again for the next step."
                         : "Still stuck? There is " + styled(show_solution, style::cyan));
  if (chosen.last_stage() > 1 && !given.in_watch)
    fmt::print("For another stage: {}\n", typed("hint --stage N"));
  return all_well;
}

}  // namespace clinic
