#include "arrays/limits.hpp"
#include "best_scores.hpp"
#include "harness/workload.hpp"
#include "program/lesson_main.hpp"

namespace {

void best_job(clinic::array_job& job, const clinic::sizes& size) {
  const std::size_t queries = size.at("queries");
  const std::size_t documents = size.at("documents");
  const float* scores = job.input("`scores`", queries * documents);
  float* top = job.output("`top`", queries * kept);
  job.calls([=] { find_best(scores, top, queries, documents); });
  job.must_move(bytes_of(size));
}

std::vector<clinic::table> symptom(const clinic::device_info& device) {
  clinic::table times{"The eight best scores", {{"documents"}, {"ms", 3}, {"GB/s", 0}}};
  for (const std::size_t documents : {16, 32, 64, 128}) {
    clinic::sizes size = timed_sizes(device);
    size["documents"] = documents;
    const double ms = clinic::typical_milliseconds(best_job, size);
    times.add(documents, ms, clinic::gigabytes_per_second(bytes_of(size), ms / 1e3));
  }
  return {times};
}

std::vector<clinic::workload> profiled(const clinic::device_info& device) {
  return {{"best", timed_sizes(device)}};
}

}  // namespace

int main(int argc, char** argv) {
  const clinic::job_makers jobs{{"best", clinic::with_arrays(best_job)},
                                {"read", clinic::with_arrays(clinic::read_job)}};
  return clinic::lesson_main(argc, argv, {jobs, symptom, profiled});
}
