#include "arrays/limits.hpp"
#include "fitting_error.hpp"
#include "harness/workload.hpp"
#include "program/lesson_main.hpp"

namespace {

void error_job(clinic::array_job& job, const clinic::sizes& size) {
  const std::size_t n = size.at("n");
  const fit_data fit{job.input("`model`", n), job.input("`measured`", n), job.input("`weights`", n),
                     job.scratch("`scratch`", 2 * n), static_cast<std::ptrdiff_t>(n)};
  auto* space = reinterpret_cast<char*>(job.scratch("`spare`", clinic::mebibyte / sizeof(float)));
  job.calls_for_result([=] {
    clinic::lent_memory spare(space, clinic::mebibyte);
    return fitting_error(fit, spare);
  });
  job.must_move(input_bytes(size));
}

std::vector<clinic::table> symptom(const clinic::device_info& device) {
  clinic::table times{"The error of a fit", {{"points"}, {"ms", 3}, {"GB/s of inputs", 0}}};
  for (const std::size_t part : {4, 2, 1}) {
    const clinic::sizes size{{"n", timed_sizes(device).at("n") / part}};
    const double ms = clinic::typical_milliseconds(error_job, size);
    times.add(size.at("n"), ms, clinic::gigabytes_per_second(input_bytes(size), ms / 1e3));
  }
  return {times};
}

std::vector<clinic::workload> profiled(const clinic::device_info& device) {
  return {{"error", timed_sizes(device)}};
}

}  // namespace

int main(int argc, char** argv) {
  const clinic::job_makers jobs{{"error", clinic::with_arrays(error_job)},
                                {"read", clinic::with_arrays(clinic::read_job)}};
  return clinic::lesson_main(argc, argv, {jobs, symptom, profiled});
}
