#include "classroom.hpp"

using namespace clinic;

TEST_CASE_FIXTURE(classroom, "a student goes from wrong through too-slow to pass") {
  const outcome starter = clinic({"check", "1", "--json"});
  CHECK(starter.status == 1);
  CHECK(starter.verdicts() == words{"wrong", "too-slow"});
  CHECK_HAS(starter.reason(1), "with n = 1, output 0 was never written but should be");
  CHECK(starter.document()["device"].is_null());

  solve_total(1);
  const outcome halfway = clinic({"check", "--json"});
  CHECK(halfway.verdicts() == words{"pass", "too-slow"});
  const auto stages = halfway.document()["lessons"][0]["stages"];
  CHECK(stages[0]["speedup"].is_null());
  CHECK(stages[1]["speedup"].get<double>() < stages[1]["needed"].get<double>());

  solve_total(2);
  const outcome solved = clinic({"check"});
  CHECK(solved.status == 0);
  CHECK_HAS(solved.out, "needed");
  CHECK_HAS(solved.out, " open 2");
}

TEST_CASE_FIXTURE(classroom, "the printed seed repeats a failure, and another seed does not") {
  const outcome first = clinic({"check", "1", "--json"});
  const auto seed = first.document()["lessons"][0]["stages"][0]["seed"].dump();
  CHECK_HAS(first.reason(1), "(seed " + seed + ")");
  CHECK(clinic({"check", "1", "--json", "--seed", seed}).reason(1) == first.reason(1));
  CHECK(clinic({"check", "1", "--json"}).reason(1) != first.reason(1));
}

TEST_CASE_FIXTURE(classroom, "an answer that skips the timed calls is wrong") {
  solve_total_but("if (numbers.size() > 1000) return;");
  CHECK(clinic({"check", "1", "--json"}).verdicts() == words{"pass", "wrong"});
}

TEST_CASE_FIXTURE(classroom, "an answer that slows the clock is wrong") {
  solve_total(1);
  replace_in(
      total, "void running_total",
      "#include <ctime>\n"
      "extern \"C\" int clock_gettime(clockid_t, timespec* now) noexcept {\n"
      "  static long ticks = 0;\n  *now = {0, ++ticks};\n  return 0;\n}\nvoid running_total");
  const outcome checked = clinic({"check", "1", "--json"});
  CHECK(checked.verdicts() == words{"pass", "wrong"});
  CHECK_HAS(checked.reason(2), "clock");
}

TEST_CASE_FIXTURE(classroom, "times that swing across the threshold are inconclusive") {
  solve_total_but("static int calls = 0; if (++calls % 2 == 0) usleep(20000);");
  const outcome checked = clinic({"check", "1", "--json"});
  CHECK(checked.status == 3);
  CHECK(checked.verdicts() == words{"pass", "inconclusive"});
  CHECK_HAS(checked.reason(2), "vary");
}

TEST_CASE_FIXTURE(classroom, "a stage whose solution gains nothing has no effect") {
  // The solution becomes the slower of the two, so that no noise can make it look like a gain.
  const std::string quick = read_file(total_solutions / "stage2/total.cpp");
  write_file(total_solutions / "stage2/total.cpp", read_file(total_solutions / "stage1/total.cpp"));
  write_file(total_solutions / "stage1/total.cpp", quick);
  solve_total(2);
  const outcome checked = clinic({"check", "1", "--json"});
  CHECK(checked.status == 0);
  CHECK(checked.verdicts() == words{"pass", "no-effect"});
}

TEST_CASE_FIXTURE(classroom,
                  "a fault in the course's own solution is not held against the student") {
  solve_total(2);
  replace_in(total_solutions / "stage2/total.cpp", "sum = 0", "sum = 1");
  const outcome checked = clinic({"check", "1", "--json"});
  CHECK(checked.verdicts() == words{"pass", "inconclusive"});
  CHECK_HAS(checked.reason(2), "the course's own program (stage2)");
}

TEST_CASE_FIXTURE(classroom, "a lesson that needs a GPU is not-run without one, even if solved") {
  replace_in(total_lesson / "lesson.toml", "gpu = false", "gpu = true");
  solve_total(2);
  const command_line no_gpu{"CUDA_VISIBLE_DEVICES="};
  const outcome checked = clinic({"check", "1", "--json"}, no_gpu);
  CHECK(checked.status == 3);
  CHECK(checked.verdicts() == words{"not-run", "not-run"});
  CHECK_HAS(checked.reason(1), "no GPU");
  CHECK_HAS(clinic({"selftest", "1"}, no_gpu).out, "0 passed, 0 failed, 6 skipped");
}

TEST_CASE_FIXTURE(classroom, "selftest of one lesson compiles its solutions without a GPU") {
  replace_in(total_lesson / "lesson.toml", "gpu = false", "gpu = true");
  replace_in(total_solutions / "stage2/total.cpp", "sum = 0", "sum = undeclared");
  const outcome tested = clinic({"selftest", "1"}, {"CUDA_VISIBLE_DEVICES="});
  CHECK(tested.status == 2);
  CHECK_HAS(tested.err, "undeclared");
}

TEST_CASE_FIXTURE(classroom, "variants that run one at a time get the same verdicts") {
  const command_line alone{"CLINIC_ONE_AT_A_TIME=1"};
  CHECK(clinic({"check", "1", "--variant", "stage1", "--json"}, alone).verdicts() ==
        words{"pass", "too-slow"});
  CHECK(clinic({"check", "1", "--variant", "solution", "--json"}, alone).verdicts() ==
        words{"pass", "pass"});
}

TEST_CASE_FIXTURE(classroom, "selftest holds, and notices a starter that passes") {
  const outcome sound = clinic({"selftest", "1", "2"});
  CHECK(sound.status == 0);
  CHECK_HAS(sound.out, "9 passed, 0 failed, 0 skipped");

  replace_in(total_lesson / "total.cpp", " / 2 * 2", "");
  const outcome unsound = clinic({"selftest", "1"});
  CHECK(unsound.status == 1);
  CHECK_HAS(unsound.out, "FAILED  starter");

  CHECK_HAS(unsound.out, "selftest-report.json");
  const auto report = nlohmann::json::parse(read_file(work / ".build/course/selftest-report.json"));
  CHECK_FALSE(report["machine"].empty());
  CHECK(report["verdicts"][0]["failed"] == true);
  CHECK(report["verdicts"][0]["stage"]["verdict"] == "pass");
}

TEST_CASE_FIXTURE(classroom, "a known answer may still quote the poison's value") {
  write_file(course / "tests/wrong/01_running_total/old.patch",
             "Base: starter\nExpect: stage 1 wrong: output 0 is 4294967295 but\n\n"
             "--- a/total.cpp\n+++ b/total.cpp\n@@ -0,0 +1 @@\n+// unchanged\n");
  CHECK_HAS(clinic({"selftest", "1"}).out, "ok      old");
}

TEST_CASE_FIXTURE(classroom, "selftest shows no-effect as such") {
  write_file(total_solutions / "stage2/total.cpp", read_file(total_solutions / "stage1/total.cpp"));
  const outcome tested = clinic({"selftest", "1"});
  CHECK(tested.status == 0);
  CHECK_HAS(tested.out, "no-effect stage2");
  CHECK_HAS(tested.out, "0 failed, 0 skipped, 3 no-effect");
}
