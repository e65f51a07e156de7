#include "arrays/limits.hpp"
#include "harness/workload.hpp"
#include "program/lesson_main.hpp"
#include "raindrops.hpp"

namespace {

void drops_job(clinic::array_job& job, const clinic::sizes& size) {
  const std::size_t n = size.at("n");
  const float* drags = job.input("`drags`", n);
  float* metres = job.output("`metres`", n);
  job.calls([=] { fall(drags, metres, n); });
  job.must_compute(operations_of(size));
}

std::vector<clinic::table> symptom(const clinic::device_info& device) {
  clinic::table times{"Falling drops", {{"drops"}, {"ms", 3}, {"G operations a second", 0}}};
  for (const std::size_t part : {16, 4, 1}) {
    const clinic::sizes size{{"n", timed_sizes(device).at("n") / part}};
    const double ms = clinic::typical_milliseconds(drops_job, size);
    times.add(size.at("n"), ms, static_cast<double>(operations_of(size)) / ms / 1e6);
  }
  return {times};
}

std::vector<clinic::workload> profiled(const clinic::device_info& device) {
  return {{"drops", timed_sizes(device)}};
}

}  // namespace

int main(int argc, char** argv) {
  const clinic::job_makers jobs{{"drops", clinic::with_arrays(drops_job)},
                                {"peak", clinic::with_arrays(clinic::multiply_add_job)}};
  return clinic::lesson_main(argc, argv, {jobs, symptom, profiled});
}
