#include "arrays/array_job.hpp"
#include "harness/one_reduction.hpp"
#include "harness/workload.hpp"
#include "program/lesson_main.hpp"
#include "rainfall.hpp"

namespace {

void rainfall_job(clinic::array_job& job, const clinic::sizes& size) {
  const std::size_t n = size.at("n");
  const float* millimetres = job.input("`millimetres`", n);
  job.calls_for_result([=] { return total_rainfall(millimetres, static_cast<int>(n)); });
}

std::vector<clinic::table> symptom(const clinic::device_info& /*device*/) {
  clinic::table times{"Adding the readings", {{"gauges"}, {"ms", 3}, {"microseconds a gauge", 3}}};
  for (const std::size_t n : {64, 256, 1024, 4096}) {
    const double ms = clinic::typical_milliseconds(rainfall_job, {{"n", n}});
    times.add(n, ms, 1e3 * ms / static_cast<double>(n));
  }
  return {times};
}

// Fewer than are timed, which keeps a recorded trace small.
std::vector<clinic::workload> profiled(const clinic::device_info& /*device*/) {
  return {{"rainfall", {{"n", 512}}}};
}

}  // namespace

int main(int argc, char** argv) {
  const clinic::job_makers jobs{{"rainfall", clinic::with_arrays(rainfall_job)},
                                {"one reduction", clinic::with_arrays(one_reduction_job)}};
  return clinic::lesson_main(argc, argv, {jobs, symptom, profiled});
}
