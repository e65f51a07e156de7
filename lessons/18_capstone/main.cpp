#include "arrays/limits.hpp"
#include "capstone.hpp"
#include "harness/workload.hpp"
#include "program/lesson_main.hpp"

namespace {

void night_job(clinic::array_job& job, const clinic::sizes& size) {
  const std::size_t side = size.at("side");
  const std::shared_ptr<pipeline> made = make_pipeline(
      {job.input("`raw`", pixels_of(size)), job.input("`dark`", side * side),
       job.output("`out`", pixels_of(size)), size.at("frames"), static_cast<int>(side)});
  job.calls([=] { made->run(); });
}

std::vector<clinic::table> symptom(const clinic::device_info& device) {
  clinic::table times{"Developing a night", {{"frames"}, {"ms", 3}}};
  for (const std::size_t part : {4, 2, 1}) {
    clinic::sizes size = timed_sizes(device);
    size["frames"] /= part;
    times.add(size["frames"], clinic::typical_milliseconds(night_job, size));
  }
  return {times};
}

std::vector<clinic::workload> profiled(const clinic::device_info& device) {
  return {{"night", timed_sizes(device)}};
}

}  // namespace

int main(int argc, char** argv) {
  const clinic::job_makers jobs{{"night", clinic::with_arrays(night_job)},
                                {"copy", clinic::with_arrays(clinic::copy_job)}};
  return clinic::lesson_main(argc, argv, {jobs, symptom, profiled});
}
