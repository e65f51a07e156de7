#include "judging/counter_run.hpp"

#include "explain/trace/counters.hpp"
#include "explain/trace/sources.hpp"
#include "system/console.hpp"

namespace clinic {
namespace {

bool agrees_to(const std::string& question) {
  const std::string answer = ask(question + " [y/N]").value_or("");
  return answer == "y" || answer == "Y" || answer == "yes";
}

// Counters say nothing of launches so short that starting them is the cost.
bool has_a_long_kernel(const stored_trace& traced) {
  return std::ranges::any_of(traced.events, [](const event& each) {
    return each.kind == "kernel" && each.seconds() >= 10e-6;
  });
}

}  // namespace

void add_counters(const fs::path& sources, stored_trace& traced, const command_line& program,
                  std::optional<bool> wanted, bool may_ask) {
  constexpr double most_seconds = 40;
  if (wanted == false || !has_a_long_kernel(traced)) return;
  const auto go_without = [&](const std::string& why) {
    traced.header["counters_declined"] = true;
    traced.header["notes"].push_back(
        "what is said of the kernels rests on their launches and code, "
        "and not on the hardware's counters: " +
        why);
  };
  if (!wanted &&
      !(may_ask && agrees_to("Run the program a second time, for the hardware's counters?")))
    return go_without("those take a second run of the program, which --counters allows");

  const fs::path setup = sources / "scripts" / "setup.sh";
  if (!on_path("ncu") && may_ask && agrees_to("That needs Nsight Compute (1.4 GB). Install it?"))
    run_attached({setup, "ncu"}, {}, streams::to_errors);
  if (!on_path("ncu"))
    return go_without("those need Nsight Compute, which `" + shell_word(shown(setup)) +
                      " ncu` installs");

  const status_line status("Reading the hardware's counters");
  const counter_reading reading = read_counters(traced, program, most_seconds);
  if (reading.failure == counter_failure::closed)
    return go_without(reading.why + ". The simulator counts much the same, for a small input: " +
                      typed("--simulate explain FILE.cu"));
  if (reading.failure != counter_failure::none) return go_without(reading.why);
  if (!reading.why.empty()) traced.header["notes"].push_back(reading.why);
  traced.header["counters"] = reading.counters;
  traced.header["sources"] = counted_sources(reading.counters);
}

}  // namespace clinic
