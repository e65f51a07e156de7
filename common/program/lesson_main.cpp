#include "program/lesson_main.hpp"

#include <nlohmann/json.hpp>

#include <iostream>

#include "program/platform.hpp"
#include "program/profile.hpp"
#include "program/serve.hpp"
#include "program/simulation.hpp"

namespace clinic {
namespace {

std::vector<table> symptom_tables(const lesson_program& program, const device_info& device) {
  context_seconds();
  std::vector<table> tables = program.symptom(device);
  if (device.simulated) std::ranges::transform(tables, tables.begin(), in_costs);
  return tables;
}

int print_symptom(const lesson_program& program, const device_info& device) {
  if (device.simulated)
    std::cout << "Simulated, on a virtual GPU of " << device.sm_count << " SMs. " << about_costs
              << '\n';
  else
    std::cout << "Measured on " << device.name << '\n';
  std::cout.flush();
  for (const table& measured : symptom_tables(program, device))
    std::cout << '\n' << to_text(measured);
  return 0;
}

int run_mode(const std::string& mode, const std::string& input, const lesson_program& program) {
  if (mode == "--serve") return serve(program.jobs);
  simulation::on_fault([](const std::string& /*verdict*/, const std::string& reason) {
    std::cerr << "The program stopped: " << reason << '\n';
  });
  const auto device = simulation::is_on()     ? simulation::gpu()
                      : platform::needs_gpu() ? find_gpu()
                                              : device_info{.name = "the CPU"};
  if (!device) {
    std::cerr << "not-run: this program needs an NVIDIA GPU, and there is none here.\n";
    return 3;
  }
  if (mode.empty()) return print_symptom(program, *device);
  if (mode == "--json") {
    const nlohmann::json tables = symptom_tables(program, *device);
    std::cout << reply_marker << tables << '\n';
    return 0;
  }
  if (mode == "--profile" && !input.empty()) {
    const auto wanted = nlohmann::json::parse(input);
    return profile(program.jobs, {{wanted.at("job"), wanted.at("size")}});
  }
  if (mode == "--profile" && program.profiled)
    return profile(program.jobs, program.profiled(*device));
  std::cerr << "Run this program with no arguments for the symptom, or with --profile under a "
               "profiler.\n";
  return 2;
}

}  // namespace

int lesson_main(int argc, char** argv, const lesson_program& program) {
  try {
    return run_mode(argc > 1 ? argv[1] : "", argc > 2 ? argv[2] : "", program);
  } catch (const std::exception& error) {
    std::cerr << "The program stopped: " << error.what() << '\n';
    return 1;
  }
}

}  // namespace clinic
