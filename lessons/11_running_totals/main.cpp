#include "arrays/limits.hpp"
#include "harness/workload.hpp"
#include "program/lesson_main.hpp"
#include "running_totals.hpp"

namespace {

void totals_job(clinic::array_job& job, const clinic::sizes& size) {
  const std::size_t products = size.at("products");
  const auto days = static_cast<unsigned>(size.at("days"));
  const float* sales = job.input("`sales`", products * days);
  float* totals = job.output("`totals`", products * days);
  job.calls([=] { running_totals(sales, totals, products, days); });
  job.must_move(bytes_of(size));
}

std::vector<clinic::table> symptom(const clinic::device_info& device) {
  clinic::table times{"Running totals", {{"days"}, {"ms", 3}, {"GB/s", 0}}};
  for (const std::size_t days : {28, 29, 30, 31, 32}) {
    clinic::sizes size = timed_sizes(device);
    size["days"] = days;
    const double ms = clinic::typical_milliseconds(totals_job, size);
    times.add(days, ms, clinic::gigabytes_per_second(bytes_of(size), ms / 1e3));
  }
  return {times};
}

std::vector<clinic::workload> profiled(const clinic::device_info& device) {
  return {{"totals", timed_sizes(device)}};
}

}  // namespace

int main(int argc, char** argv) {
  const clinic::job_makers jobs{{"totals", clinic::with_arrays(totals_job)},
                                {"copy", clinic::with_arrays(clinic::copy_job)}};
  return clinic::lesson_main(argc, argv, {jobs, symptom, profiled});
}
