// Causes that only the hardware shows: why its warps wait, and what they run beside their own code.
#include "explain/rules/rules.hpp"
#include "system/text.hpp"

namespace clinic {

waste waits_at_fences(const counted_kernel& kernel) {
  const counted_line& line = line_with_most(kernel, "fences");
  const double share = kernel.ratio("stall_membar", "samples");
  if (share < 0.3) return std::nullopt;
  return wasteful_line{
      "memory-fences", share,
      fmt::format("The warps of {} spend {:.0f}% of their time at fences{}. A fence holds a thread "
                  "until all that it has written can be seen.",
                  kernel.name, 100 * share,
                  line.line > 0 ? ", most of them at " + line.place() : ""),
      &line};
}

// Every launch starts with a cold cache, which is all that a short one shows.
waste instruction_misses(const counted_kernel& kernel) {
  const counted_line& line = line_with_most(kernel, "stall_no_inst");
  const double share = kernel.ratio("stall_no_inst", "samples");
  if (share < 0.4 || kernel.ratio("cost", "launches") < 50 || kernel["code_bytes"] < 32'000)
    return std::nullopt;
  return wasteful_line{
      "instruction-misses", std::min(share, 1 - busiest_part(kernel).share),
      fmt::format("The warps of {} spend {:.0f}% of their time waiting for an instruction. Its "
                  "{:.0f} KB of machine code do not fit the SM's instruction cache.",
                  kernel.name, 100 * share, kernel["code_bytes"] / 1e3),
      &line};
}

waste device_runtime_calls(const counted_kernel& kernel) {
  const counted_line& line = line_with_most(kernel, "runtime_instructions");
  const double share = share_in_runtime(kernel);
  if (share < 0.5) return std::nullopt;
  return wasteful_line{
      "device-runtime-calls", share,
      fmt::format("{} calls into CUDA's own device code, as malloc, free, new and printf do. That "
                  "code has {:.0f}% of the instructions, and its threads share one heap or buffer.",
                  subject(kernel, line), 100 * share),
      &line};
}

double share_in_runtime(const counted_kernel& kernel) {
  const double outside = kernel["runtime_instructions"];
  return outside > 0 ? outside / (outside + kernel["instructions"]) : 0;
}

}  // namespace clinic
