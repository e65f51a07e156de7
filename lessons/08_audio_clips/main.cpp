#include "arrays/array_job.hpp"
#include "audio_clips.hpp"
#include "harness/workload.hpp"
#include "program/lesson_main.hpp"

namespace {

void clips_job(clinic::array_job& job, const clinic::sizes& size) {
  const float* in = job.input("`in`", size.at("n"));
  float* out = job.output("`out`", size.at("n"));
  job.calls([=] {
    for (std::size_t clip = 0; clip < size.at("clips"); ++clip) {
      const std::size_t start = clip_start(size, clip);
      soften(in + start, out + start, clip_start(size, clip + 1) - start);
    }
  });
}

std::vector<clinic::table> symptom(const clinic::device_info& device) {
  const std::size_t n = timed_sizes(device).at("n");
  clinic::table times{"Softening a batch", {{"clips"}, {"samples in all"}, {"ms", 3}}};
  for (const std::size_t clips : {3, 6, 12, 24})
    times.add(clips, n, clinic::typical_milliseconds(clips_job, {{"n", n}, {"clips", clips}}));
  return {times};
}

std::vector<clinic::workload> profiled(const clinic::device_info& device) {
  return {{"clips", timed_sizes(device)}};
}

}  // namespace

int main(int argc, char** argv) {
  const clinic::job_makers jobs{{"clips", clinic::with_arrays(clips_job)}};
  return clinic::lesson_main(argc, argv, {jobs, symptom, profiled});
}
