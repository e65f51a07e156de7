#include "arrays/array_job.hpp"
#include "harness/cub_histogram.hpp"
#include "harness/workload.hpp"
#include "histogram.hpp"
#include "program/lesson_main.hpp"

namespace {

void histogram_job(clinic::array_job& job, const clinic::sizes& size) {
  const std::size_t n = size.at("n");
  const float* pixels = job.input("`pixels`", n);
  auto* counts = job.output<unsigned>("`counts`", bins);
  job.calls([=, exposure = exposure_of(size)] { count_levels(pixels, n, exposure, counts); });
  job.must_move(bytes_of(size));
}

std::vector<clinic::table> symptom(const clinic::device_info& device) {
  clinic::table times{"Counting levels", {{"levels in the picture"}, {"ms", 3}, {"GB/s", 1}}};
  for (const std::size_t levels : {1, 4, 16, 64, 256}) {
    clinic::sizes size = timed_sizes(device);
    size["levels"] = levels;
    const double ms = clinic::typical_milliseconds(histogram_job, size);
    times.add(levels, ms, clinic::gigabytes_per_second(bytes_of(size), ms / 1e3));
  }
  return {times};
}

std::vector<clinic::workload> profiled(const clinic::device_info& device) {
  return {{"histogram", timed_sizes(device)}};
}

}  // namespace

int main(int argc, char** argv) {
  const clinic::job_makers jobs{{"histogram", clinic::with_arrays(histogram_job)},
                                {"CUB", clinic::with_arrays(cub_histogram_job)}};
  return clinic::lesson_main(argc, argv, {jobs, symptom, profiled});
}
