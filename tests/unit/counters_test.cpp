// Nsight Compute is a fake here, and what it prints is made up.
#include "explain/trace/counters.hpp"

#include "explain/trace/ncu_lines.hpp"
#include "judging/counter_run.hpp"
#include "scratch.hpp"
#include "unit/launches.hpp"

using namespace clinic;

namespace {

class fake_profiler {
 protected:
  fake_profiler() {
    fs::create_symlink(pages / "ncu", programs / "ncu");
    setenv("PATH", (programs.string() + ":" + path_).c_str(), 1);
    add_launches(traced.events, "_Z4turnPf", 3, 1e-3);
  }
  ~fake_profiler() { setenv("PATH", path_.c_str(), 1); }

  /// The script takes the place of the profiled run.
  counter_reading read(const std::string& script = R"(touch "$report")",
                       double seconds = 40) const {
    setenv("FAKE_NCU", script.c_str(), 1);
    return read_counters(traced, {"./turn", "--size", "9"}, seconds);
  }

  std::string arguments() const { return read_file(programs / "arguments"); }

  const fs::path pages = source_dir / "tests/fixtures/ncu";
  const fs::path programs = fresh_folder("fake profiler");
  stored_trace traced{nlohmann::json::parse(R"({"range": "", "limits": {"link": 2e10},
                                                "code": {"_Z4turnPf": {"local_bytes": 16}}})"),
                      {}};

 private:
  std::string path_ = environment("PATH");
};

}  // namespace

TEST_CASE_FIXTURE(fake_profiler, "counters take the form of the simulator's counts") {
  const counter_reading reading = read();
  REQUIRE_MESSAGE(reading.failure == counter_failure::none, reading.why);
  CHECK(reading.why.empty());
  CHECK(arguments().starts_with("--config-file off --clock-control none"));
  CHECK_HAS(arguments(), "--kill no");
  CHECK_LACKS(arguments(), "--nvtx");  // ncu refuses the scope of ranges where there is none
  CHECK(arguments().ends_with(" ./turn --size 9\n"));

  const run_counts run = read_counts(reading.counters);
  CHECK(run.sm_count == 250);
  REQUIRE(run.kernels.size() == 1);
  const counted_kernel& kernel = run.kernels[0];
  using numbers = std::map<std::string, double>;
  for (const auto& [name, value] : numbers{{"cost", 950},
                                           {"memory_bytes", 2048000},
                                           {"shared_bytes", 4096},
                                           {"stack_bytes", 16},
                                           {"blocks_per_sm", 8},
                                           {"waves", 0.5},
                                           {"occupancy", 0.5},
                                           {"busiest_sm", 1.5},
                                           {"instructions", 50},
                                           {"global_requests", 20},
                                           {"stored_sectors", 40}})
    CHECK_MESSAGE(kernel[name] == value, name);
  CHECK(kernel.busy.values == numbers{{"issue", 0.125}, {"memory", 1}, {"pcie", 0.25}});

  REQUIRE(kernel.lines.size() == 3);
  CHECK(kernel.lines[0].place() == "(no line)");
  CHECK(kernel.lines[1].place() == "turn.cu:7");
  CHECK(kernel.lines[1].ratio("global_sectors", "fewest_sectors") == 8);
  CHECK(kernel.lines[1].ratio("shared_wavefronts", "shared_requests") == 8);
  CHECK(kernel.lines[1]["stall_long_sb"] == 85);
  CHECK(kernel.lines[2].place() == "turn.cu:9");
  CHECK(kernel.lines[2]["active_lanes"] == 0.5);
  CHECK(kernel.lines[2]["flops"] == 200);
  CHECK(kernel.lines[2]["global_atomics"] == 160);
}

TEST_CASE_FIXTURE(fake_profiler, "a page that ncu prints twice counts once") {
  const std::string page = read_file(pages / "sass.csv");
  CHECK(line_counters(page + page, {}, {}) == line_counters(page, {}, {}));
}

TEST_CASE("divisions, fences and calls are told from the machine code") {
  std::string page = R"("Address","Source","Instructions Executed")";
  int address = 0;
  for (const char* code : {"I2F.U32.RP R0, UR4", "I2F.U32 R0, R1", "MUFU.RSQ R2, R3",
                           "@P0 CALL.REL.NOINC 0x70", "CALL.ABS.NOINC R2", "MEMBAR.SC.GPU",
                           "LDC R4, c[0x3][R4]", "LDC R4, c[0x3][RZ]", "LDC R1, c[0x0][0x28]"})
    page += fmt::format("\n\"{:#x}\",\"{}\",\"1\"", address += 16, code);
  const auto line = line_counters(page, {}, {}).at(0);
  for (const char* count :
       {"divisions", "reciprocals", "slow_paths", "outside_calls", "fences", "indexed_constants"})
    CHECK_MESSAGE(line.at(count) == 1, count);
}

TEST_CASE_FIXTURE(fake_profiler, "a toolkit's line goes to the user's that called it") {
  const code_line header{"/cuda/targets/x86_64-linux/include/atomics.hpp", 80, "atomicAdd"};
  const auto lines =
      line_counters(read_file(pages / "sass.csv"), {{"0x1030", header}, {"0x1040", {"a.cu", 1}}},
                    {{0x30, {header, {"b.cu", 3, "tally"}, {"b.cu", 20}}}, {0x40, {{"c.cu", 2}}}});
  REQUIRE(lines.size() == 3);
  CHECK(lines[1]["file"] == "a.cu");  // its stack does not match ncu's line
  CHECK(lines[2]["line"] == 3);
  CHECK(lines[2]["function"] == "tally");
}

TEST_CASE_FIXTURE(fake_profiler, "a long run is ended early, and what it lacks is said") {
  add_launches(traced.events, "_Z5otherv", 1, 0.2);
  add_launches(traced.events, "_Z4turnPf", 30'000, 1e-4, 1);
  traced.events.back().start = traced.events.back().end = 30;
  traced.header["range"] = "work";
  const counter_reading reading = read();
  CHECK_HAS(arguments(), "--kill yes");
  CHECK_LACKS(arguments(), "SourceCounters");
  CHECK_HAS(arguments(), "--nvtx-push-pop-scope process");
  CHECK_HAS(reading.why, "no counters were read for other");
  CHECK_HAS(reading.why, "ended early");
  CHECK(read_counts(reading.counters).kernels.at(0)["active_lanes"] == 0.25);
}

TEST_CASE_FIXTURE(fake_profiler, "each failure of the profiler names its remedy") {
  const auto fails = [](const counter_reading& reading, counter_failure how, const char* remedy) {
    CHECK(reading.counters.is_null());
    CHECK(reading.failure == how);
    CHECK_HAS(reading.why, remedy);
  };
  using enum counter_failure;
  fails(read("echo 'no newline==ERROR== ERR_NVGPUCTRPERM'; exit 1"), closed, "administrator");
  fails(read("echo '==ERROR== a driver resource was unavailable'; exit 9"), closed, "DCGM");
  fails(read("echo '==ERROR== Old driver.'; exit 1"), other, "\"Old driver.\"");
  fails(read("echo 'the program speaks of ERR_NVGPUCTRPERM'"), other, "the same kernels");
  fails(read("sleep 60", 2.5), other, "less work");
  setenv("PATH", "", 1);
  fails(read(), not_installed, "setup.sh ncu");
}

TEST_CASE_FIXTURE(fake_profiler,
                  "a program is run again only if allowed, and a refusal is said once") {
  std::optional<bool> wanted = true;
  std::string script = R"(touch "$report")";
  std::string note;
  SUBCASE("allowed") {}
  SUBCASE("forbidden") { wanted = false; }
  SUBCASE("with nobody to ask") { wanted.reset(), note = "--counters"; }
  SUBCASE("closed") {
    script = "echo '==ERROR== ERR_NVGPUCTRPERM'; exit 1", note = "administrator";
  }
  setenv("FAKE_NCU", script.c_str(), 1);
  add_counters(source_dir, traced, {"./turn"}, wanted, false);
  CHECK(fs::exists(programs / "arguments") == (wanted == true));
  CHECK(traced.header.contains("counters") == (wanted == true && note.empty()));
  REQUIRE(traced.header["notes"].size() == (note.empty() ? 0 : 1));
  for (const std::string given : traced.header["notes"]) CHECK_HAS(given, note);
}
