#include "recording.hpp"

#include <fmt/format.h>

#include "judge/text.hpp"
#include "stored_json.hpp"

namespace clinic {
namespace {

std::string code_in(const fs::path& folder) {
  std::string all;
  for (const fs::path& entry : entries_of(folder)) {
    if (fs::is_directory(entry))
      all += code_in(entry);
    else if (entry.extension() != ".md" && entry.extension() != ".toml")
      all += read_file(entry);
  }
  return all;
}

}  // namespace

std::string sources_state(context& clinic, const lesson& of, bool with_solutions) {
  const fs::path common = clinic.build().sources() / "common";
  return fingerprint(code_in(of.folder) + (with_solutions ? code_in(of.solutions()) : "") +
                     code_in(common / "clinic") + code_in(common / "program") +
                     code_in(common / "arrays"));
}

std::string checks_state(context& clinic, const lesson& of) {
  const fs::path tests = of.course() / "tests" / "lessons";
  std::string all = fmt::format("{} {} {}{}", sources_state(clinic, of), of.time_limit,
                                read_file(tests / (of.id + ".cpp")), code_in(tests / of.id));
  for (const stage_info& stage : of.stages) all += fmt::format(" {}", stage.share);
  return fingerprint(all);
}

fs::path folder_for_recordings(context& clinic) {
  return clinic.course().is_writable() ? clinic.course().root() / "book" / "runs"
                                       : clinic.work().root() / "runs";
}

std::vector<recording> all_recordings(context& clinic, const lesson& of) {
  const std::string state = sources_state(clinic, of);
  std::vector<recording> found;
  for (const fs::path& runs :
       {clinic.work().root() / "runs", clinic.course().root() / "book" / "runs"})
    for (const fs::path& gpu : entries_of(runs)) {
      const fs::path file = gpu / (of.id + ".json");
      if (!fs::exists(file)) continue;
      const auto run = read_stored(file, "Restore it, or record it again");
      const bool stale = run.value("sources", "") != state;
      found.push_back(
          {run,
           fmt::format("recorded on {} on {}{}", run.at("device").at("name").get<std::string>(),
                       run.at("date").get<std::string>(),
                       stale ? ", before the lesson's last change" : ""),
           stale});
    }
  return found;
}

recording find_recording(context& clinic, const lesson& of) {
  const std::vector<recording> found = all_recordings(clinic, of);
  if (found.empty())
    throw stage_ended(verdict::not_run,
                      "it compiles, but there is no GPU here to run it, and no recorded run.");
  return std::ranges::min(found, {}, &recording::stale);
}

}  // namespace clinic
