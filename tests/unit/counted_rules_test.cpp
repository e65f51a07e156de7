// Where the rules that only the hardware's counters feed start and stop applying, on made-up
// counts.
#include "unit/made_up.hpp"

using namespace clinic;

TEST_CASE_FIXTURE(made_up, "fences are a cause where warps wait at them") {
  kernel(float_kernel, 1000);
  count({{"memory", 0.4}}, {{"fences", 1e5}, {"samples", 100}, {"stall_membar", 45}});
  CHECK(causes() == "memory-fences");
  count({{"memory", 0.4}}, {{"fences", 1e5}, {"samples", 100}, {"stall_membar", 5}});
  CHECK(causes().empty());
}

TEST_CASE_FIXTURE(made_up, "waits for instructions are a cause only in long code") {
  kernel(float_kernel, 1000);
  count({{"issue", 0.4}}, {{"code_bytes", 7e5}, {"samples", 100}, {"stall_no_inst", 80}});
  CHECK(causes() == "instruction-misses");
  count({{"issue", 0.4}}, {{"code_bytes", 2000}, {"samples", 100}, {"stall_no_inst", 80}});
  CHECK(causes().empty());
}

TEST_CASE_FIXTURE(made_up, "instructions in CUDA's own device code go to the line that calls it") {
  kernel(float_kernel, 1000);
  count({{"issue", 0.1}}, {{"runtime_instructions", 9e6}, {"samples", 10}});
  CHECK(causes() == "device-runtime-calls");
  CHECK(explained().diagnosed.causes.at(0).places == std::vector<std::string>{"k.cu:7"});
  count({{"issue", 0.1}}, {{"runtime_instructions", 1e4}, {"samples", 10}});
  CHECK(causes().empty());
}

TEST_CASE_FIXTURE(made_up, "a rounded division is slow, and a bare reciprocal is not") {
  kernel(float_kernel, 1000);
  nlohmann::json line{{"special_instructions", 1e5}, {"reciprocals", 1e5}, {"flops", 1e7}};
  count({{"issue", 0.8}}, line);
  CHECK(causes().empty());
  line["slow_paths"] = 1;
  count({{"issue", 0.8}}, line);
  CHECK(causes() == "slow-arithmetic");
}

TEST_CASE_FIXTURE(made_up, "moving more than the program holds is a cause, but for work in place") {
  kernel(float_kernel, 1000);
  nlohmann::json line{{"global_sectors", 3e7}, {"fewest_sectors", 3e7}, {"global_requests", 2e6}};
  const nlohmann::json twice{{"memory_bytes", 9.6e8}, {"allocated_bytes", 4.8e8}};
  count({{"memory", 0.9}}, line, twice);
  CHECK(causes() == "no-reuse");
  count({{"memory", 0.9}}, line, {{"memory_bytes", 9.6e8}});
  CHECK(causes().empty());
  line["stored_sectors"] = 1.5e7;
  count({{"memory", 0.9}}, line, twice);
  CHECK(causes().empty());
}

TEST_CASE_FIXTURE(made_up,
                  "elementwise kernels that take turns are a cause, and a stencil is not") {
  double sectors = 3e7;
  std::string expected = "many-passes";
  SUBCASE("each word is read once") {}
  SUBCASE("each is read by its neighbours too") {
    sectors *= 3;
    expected = "";
  }
  std::vector<counted_kernel> both;
  for (const char* name : {"_Z1aPf", "_Z1bPf", "_Z1aPf", "_Z1bPf", "_Z1aPf", "_Z1bPf"}) {
    kernel(name, 1000);
    count({{"memory", 0.9}},
          {{"global_sectors", sectors}, {"fewest_sectors", sectors}, {"stored_sectors", 1.5e7}},
          {{"memory_bytes", 9.6e8}});
    both.push_back(run.counters.value_or(run_counts{}).kernels.at(0));
  }
  run.counters = run_counts{0, 100, {}, {both[0], both[1]}};
  CHECK(causes() == expected);
}
