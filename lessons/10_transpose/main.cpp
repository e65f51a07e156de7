#include "arrays/limits.hpp"
#include "clinic/cublas.hpp"
#include "harness/workload.hpp"
#include "program/lesson_main.hpp"
#include "transpose.hpp"

namespace {

void transpose_job(clinic::array_job& job, const clinic::sizes& size) {
  const std::size_t rows = size.at("rows");
  const std::size_t columns = size.at("columns");
  const float* in = job.input("`in`", rows * columns);
  float* out = job.output("`out`", rows * columns);
  job.calls([=] { transpose(in, out, rows, columns); });
  job.must_move(bytes_of(size));
}

void geam_job(clinic::array_job& job, const clinic::sizes& size) {
  const int rows = static_cast<int>(size.at("rows"));
  const int columns = static_cast<int>(size.at("columns"));
  const float* in = job.input("`in`", size.at("rows") * size.at("columns"));
  float* out = job.output("`out`", size.at("rows") * size.at("columns"));
  job.calls([=, cublas = std::make_shared<clinic::cublas_handle>()] {
    const float one = 1;
    const float zero = 0;
    CUBLAS_CHECK(cublasSgeam(cublas->get(), CUBLAS_OP_T, CUBLAS_OP_T, rows, columns, &one, in,
                             columns, &zero, in, columns, out, rows));
  });
}

std::vector<clinic::table> symptom(const clinic::device_info& device) {
  clinic::table times{"Turning a table over",
                      {{"MB moved"}, {"ms", 3}, {"GB/s", 0}, {"a copy, GB/s", 0}}};
  for (const std::size_t part : {4, 2, 1}) {
    clinic::sizes size = timed_sizes(device);
    size["rows"] /= part;
    const double megabytes = static_cast<double>(bytes_of(size)) / 1e6;
    const double ms = clinic::typical_milliseconds(transpose_job, size);
    const double copy = clinic::typical_milliseconds(clinic::copy_job, {{"bytes", bytes_of(size)}});
    times.add(megabytes, ms, megabytes / ms, megabytes / copy);
  }
  return {times};
}

std::vector<clinic::workload> profiled(const clinic::device_info& device) {
  return {{"transpose", timed_sizes(device)}};
}

}  // namespace

int main(int argc, char** argv) {
  const clinic::job_makers jobs{{"transpose", clinic::with_arrays(transpose_job)},
                                {"geam", clinic::with_arrays(geam_job)}};
  return clinic::lesson_main(argc, argv, {jobs, symptom, profiled});
}
