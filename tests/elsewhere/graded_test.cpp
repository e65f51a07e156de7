#include "cli/classroom.hpp"

using namespace clinic;

TEST_CASE_FIXTURE(classroom, "the graded preset judges a workspace through CTest") {
  // As deep as the course's own build, so that a compiler cache knows the commands.
  const fs::path build = CLINIC_BINARY_DIR "-graded-test";
  fs::remove_all(build);
  solve_total(2);
  const outcome configured =
      run_program({"cmake", "-S", source_dir, "--preset", "graded", "-B", build,
                   "-DCLINIC_COURSE=" + course.string(), "-DCLINIC_WORK=" + work.string()});
  REQUIRE_MESSAGE(configured.status == 0, configured.err);
  REQUIRE(run_program({"cmake", "--build", build, "--target", "graded"}).status == 0);
  const words testing{"ctest", "--test-dir", build, "--label-regex", "graded", "--tests-regex"};
  CHECK_HAS(run_program(testing + words{"01_running_total"}).out, "0 tests failed out of 1");
  CHECK_HAS(run_program(testing + words{"02_count_repeats"}).out, "1 tests failed out of 1");
}
