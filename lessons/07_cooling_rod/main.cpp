#include "arrays/array_job.hpp"
#include "cooling_rod.hpp"
#include "harness/workload.hpp"
#include "program/lesson_main.hpp"

namespace {

void rod_job(clinic::array_job& job, const clinic::sizes& size) {
  const std::size_t cells = size.at("cells");
  const std::shared_ptr<simulation> made = make_simulation(
      {job.input("`start`", cells), job.output("`result`", cells), job.scratch("`spare`", cells),
       static_cast<int>(cells), static_cast<int>(size.at("steps"))});
  job.calls([=] { made->run(); });
}

std::vector<clinic::table> symptom(const clinic::device_info& device) {
  const std::size_t steps = timed_sizes(device).at("steps");
  clinic::table times{"A thousand steps", {{"cells"}, {"ms", 3}, {"microseconds a step", 2}}};
  for (const std::size_t cells : {16, 64, 256, 1024}) {
    const double ms = clinic::typical_milliseconds(rod_job, {{"cells", cells}, {"steps", steps}});
    times.add(cells, ms, 1e3 * ms / static_cast<double>(steps));
  }
  return {times};
}

// Fewer steps than are timed, which keeps a recorded trace small.
std::vector<clinic::workload> profiled(const clinic::device_info& /*device*/) {
  return {{"rod", {{"cells", 1000}, {"steps", 250}}}};
}

}  // namespace

int main(int argc, char** argv) {
  const clinic::job_makers jobs{{"rod", clinic::with_arrays(rod_job)}};
  return clinic::lesson_main(argc, argv, {jobs, symptom, profiled});
}
