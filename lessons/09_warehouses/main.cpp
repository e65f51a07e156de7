#include "arrays/array_job.hpp"
#include "harness/workload.hpp"
#include "program/lesson_main.hpp"
#include "warehouses.hpp"

namespace {

// Not a clinic::stream, which is non-blocking: this is the kind that most programs make.
std::shared_ptr<CUstream_st> plain_stream() {
  cudaStream_t made = nullptr;
  CUDA_CHECK(cudaStreamCreate(&made));
  return {made, cudaStreamDestroy};
}

void stock_job(clinic::array_job& job, const clinic::sizes& size) {
  const std::size_t scenarios = size.at("scenarios");
  const float* luck = job.input("`luck`", scenarios_in_all(size));
  auto* first_empty = job.output<unsigned>("`first_empty`", scenarios_in_all(size));
  std::vector<std::shared_ptr<CUstream_st>> streams(size.at("warehouses"));
  std::vector<warehouse> warehouses(streams.size());
  for (std::size_t i = 0; i < streams.size(); ++i) {
    streams[i] = plain_stream();
    warehouses[i] = {luck + i * scenarios, first_empty + i * scenarios, scenarios,
                     streams[i].get()};
  }
  job.calls([warehouses, kept_alive = streams] { simulate(warehouses); });
}

std::vector<clinic::table> symptom(const clinic::device_info& device) {
  clinic::table times{"Ten years of stock", {{"warehouses"}, {"ms", 3}, {"ms a warehouse", 3}}};
  for (const std::size_t warehouses : {1, 2, 4, 8}) {
    clinic::sizes size = timed_sizes(device);
    size["warehouses"] = warehouses;
    const double ms = clinic::typical_milliseconds(stock_job, size);
    times.add(warehouses, ms, ms / static_cast<double>(warehouses));
  }
  return {times};
}

std::vector<clinic::workload> profiled(const clinic::device_info& device) {
  return {{"stock", timed_sizes(device)}};
}

}  // namespace

int main(int argc, char** argv) {
  const clinic::job_makers jobs{{"stock", clinic::with_arrays(stock_job)}};
  return clinic::lesson_main(argc, argv, {jobs, symptom, profiled});
}
