#include "judge/lesson.hpp"
#include "scratch.hpp"

using namespace clinic;

namespace {

const std::string manifest_head = "title = \"T\"\nfiles = [\"a.cu\"]\n";
const std::string manifest_stage = "[[stage]]\ntitle = \"S\"\n";

lesson load_manifest(const std::string& text, const std::string& thresholds = "") {
  const fs::path folder = fresh_folder("07_made_up");
  write_file(folder / "a.cu", "");
  write_file(folder / "lesson.toml", text);
  if (!thresholds.empty()) write_file(folder / "thresholds.toml", thresholds);
  return load_lesson(folder);
}

void check_refused(const std::string& text, const char* fault) {
  CHECK_THROWS_WITH_AS(load_manifest(text), doctest::Contains(fault), bad_input);
}

}  // namespace

TEST_CASE("a manifest is read with its defaults, from Windows too") {
  const lesson read = load_manifest(
      "\xef\xbb\xbftitle = \"T\"\r\nfiles = [\"a.cu\"]\r\n\r\n[[stage]]\r\ntitle = \"S\"\r\n");
  CHECK(read.number() == 7);
  CHECK(read.needs_gpu);
  CHECK(read.stages.at(0).share == 0.75);
}

TEST_CASE("a stage of a later edition comes last") {
  const std::string grown = manifest_head + manifest_stage + manifest_stage + "edition = 2\n";
  const lesson read = load_manifest(grown);
  CHECK(read.stages.at(0).edition == 1);
  CHECK(read.stages.at(1).edition == 2);
  check_refused(grown + manifest_stage, "`edition` must be at least 2");
  check_refused(manifest_head + manifest_stage + "edition = 0\n", "`edition` must be at least 1");
  check_refused(manifest_head + manifest_stage + manifest_stage + "edition = 1.5\n", "`edition`");
}

TEST_CASE("a handout's thresholds may lack the stages of a later edition, and no others") {
  const std::string two_stages = manifest_head + manifest_stage + manifest_stage;
  const std::string thresholds = "gpu = \"G\"\n[[stage]]\nneeded = 2.0\nsolution = 3.0\n";
  const lesson read = load_manifest(two_stages + "edition = 2\n", thresholds);
  CHECK(read.stages.at(0).recorded.value_or(recorded_threshold{}).needed == 2);
  CHECK_FALSE(read.stages.at(1).recorded.has_value());
  CHECK_THROWS_WITH_AS(load_manifest(two_stages, thresholds),
                       doctest::Contains("once for each stage"), bad_input);
}

TEST_CASE("a fault in a manifest is named, with its line") {
  check_refused("title = \"T\nfiles = []", "lesson.toml:1:");
  check_refused("files = [\"a.cu\"]\n" + manifest_stage, "`title` must be given");
  check_refused(manifest_head, "`stage` must be given");
  check_refused(manifest_head + "titel = 1\n" + manifest_stage,
                "lesson.toml:3: `titel` is not a known key");
  check_refused(manifest_head + manifest_stage + "share = 75\n",
                "lesson.toml:5: `share` must be above 0");
  check_refused(manifest_head + manifest_stage + "share = \"most\"\n", "`share` must be a number");
  check_refused("title = \"T\"\nfiles = [\"../b.cu\"]\n" + manifest_stage, "`files` lists");
  check_refused(manifest_head + "difficulty = 9\n" + manifest_stage, "`difficulty` must be 1 to 5");
  check_refused("format = 2\n" + manifest_head + manifest_stage, "update CUDA Clinic");
}
