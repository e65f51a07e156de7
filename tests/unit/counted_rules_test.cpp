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

// The figures of the next three are near those of lessons 28 and 30 on an H100.
TEST_CASE_FIXTURE(made_up, "an operand from shared memory for every few multiply-adds is a cause") {
  kernel(float_kernel, 1000);
  const auto line = [](double requests) {
    return nlohmann::json{{"fp32_instructions", 6e5},
                          {"shared_requests", requests},
                          {"shared_wavefronts", requests},
                          {"fewest_wavefronts", requests}};
  };
  count({{"l1", 0.72}, {"issue", 0.65}}, line(2.1e5));
  CHECK(causes() == "no-reuse");
  count({{"l1", 0.9}, {"issue", 0.65}}, line(1e5));
  CHECK(causes().empty());
  CHECK_HAS(explained().diagnosed.remark, "keeps L1 and shared memory at their limit");
}

TEST_CASE_FIXTURE(made_up, "bytes beyond the useful ones are a cause only where loads are many") {
  kernel(float_kernel, 1000);
  run.useful_bytes = 1e4;
  const auto line = [](double requests) {
    return nlohmann::json{
        {"global_requests", requests}, {"global_sectors", 1e4 + requests}, {"fewest_sectors", 4e5}};
  };
  count({{"l1", 0.5}, {"issue", 0.37}}, line(3.4e5), {{"memory_bytes", 1e4}});
  CHECK(causes() == "no-reuse");
  count({{"l1", 0.5}, {"issue", 0.68}}, line(500), {{"memory_bytes", 1e4}});
  CHECK(causes().empty());
}

// Lesson 19's first stage on an H200, whose memory is fast enough for L2 to be the busier.
TEST_CASE_FIXTURE(made_up, "fetching the data twice is a cause, whether memory or L2 fills first") {
  kernel(float_kernel, 1000);
  run.useful_bytes = 0.41 * run.limits.memory * 1e-3;
  const double sectors = 2 * run.useful_bytes / 32;
  const nlohmann::json line{
      {"global_sectors", sectors}, {"fewest_sectors", sectors}, {"global_requests", sectors / 4}};
  count({{"memory", 0.66}, {"l2", 0.78}}, line, {{"memory_bytes", 1.9 * run.useful_bytes}});
  CHECK(causes() == "no-reuse");
  count({{"memory", 0.66}, {"l2", 0.78}}, line, {{"memory_bytes", run.useful_bytes}});
  CHECK_LACKS(causes(), "no-reuse");
}

TEST_CASE_FIXTURE(made_up, "a lone block that loads between its barriers is told to prefetch") {
  event& launch = kernel(float_kernel, 1000);
  launch.blocks = 100;
  launch.threads = 1024;
  launch.shared_bytes = 150'000;
  count({{"issue", 0.54}}, {{"instructions", 1e8}, {"barriers", 1e5}, {"global_requests", 1.5e5}});
  CHECK_HAS(explained().diagnosed.remark, "Prefetch");
  count({{"issue", 0.54}}, {{"instructions", 1e8}, {"barriers", 1e5}, {"global_requests", 1e4}});
  CHECK_LACKS(explained().diagnosed.remark, "Prefetch");
}

TEST_CASE_FIXTURE(made_up, "a launch that was only sampled is not said to be at its limit") {
  kernel(float_kernel, 140'000);
  count({{"l2", 0.86}, {"memory", 0.2}}, {{"samples", 100}});
  CHECK_HAS(explained().diagnosed.remark, "try a smaller input");
  run.useful_bytes = 3e8;
  CHECK(causes() == "far-below-limit");
}

TEST_CASE_FIXTURE(made_up, "a trace of work on the tensor cores does not hide that they are idle") {
  kernel("_Z1kPK6__half", 1000);
  const nlohmann::json line{{"fp32_instructions", 3.7e5}, {"shared_requests", 1e5}, {"flops", 2e7}};
  count({{"l1", 0.6}, {"tensor", 0.0001}}, line);
  CHECK(causes() == "no-tensor-cores");
  run.device.name = "NVIDIA GeForce GTX 1650";
  CHECK(causes().empty());
  run.device.name = "Tesla T4";
  count({{"l1", 0.6}, {"tensor", 0.4}}, line);
  CHECK(causes().empty());
}
