"""The course gains a lesson, perhaps with the number and the file name of an instructor's own."""

import json
import shutil

from school import COURSE, REPEATS, School, main, write

OLD = "02_count_repeats"


class NewLesson(School):
    def add_lesson(self, name, file):
        for part in ("lessons", "solutions"):
            self.addCleanup(shutil.rmtree, COURSE / part / name)
            shutil.copytree(COURSE / part / OLD, COURSE / part / name)
            for source in (COURSE / part / name).rglob("repeats.cpp"):
                source.rename(source.with_name(file))
        check = COURSE / f"tests/lessons/{name}.cpp"
        self.addCleanup(check.unlink)
        shutil.copy(check.with_stem(OLD), check)
        self.edit_course(f"lessons/{name}/lesson.toml", "share = 0.5", "share = 0.5\nedition = 2")
        self.edit_course(f"lessons/{name}/lesson.toml", "repeats.cpp", file)

    def graded(self, *options, config=None):
        if config is not None:
            options += ("--config", write(self.here, {"c.toml": config}) / "c.toml")
        done = self.clinic("grade", self.download, "--json", "--no-sandbox", *options)
        self.said = done.stderr
        return [each["id"] for each in self.record("a")["lessons"]]

    def test_it_counts_only_where_it_is_new_or_named(self):
        self.hand_in(a="does not compile")
        before = self.graded()
        grades = self.grades()
        self.add_lesson("03_more", "more.cpp")
        for config in (None, "", "total = 100", "edition = 1"):
            self.assertEqual(self.graded(config=config), before)
            self.assertEqual(self.grades(), grades)
            self.assertRegex(self.said, "Left out.* 03_more")
        for config in ("edition = 2", "lessons = '1-3'", "[points]\n3 = 5"):
            self.assertEqual(self.graded(config=config), [*before, "03_more"])
        shutil.rmtree(self.out)
        self.assertEqual(self.graded(), [*before, "03_more"])

    def test_an_earlier_lesson_keeps_its_number_and_its_file(self):
        new = "02_a_count_repeats"  # which comes first by the alphabet
        self.add_lesson(new, "repeats.cpp")
        listed = self.clinic("list").stdout
        self.assertIn(f"1, 2, {new}.", listed)
        for name, meant in [("2", OLD), ("repeats", OLD), (new, new), ("a_count", new)]:
            done = self.clinic("check", name, "--variant", "starter", "--json", status=1)
            self.assertEqual(json.loads(done.stdout)["lessons"][0]["id"], meant)

        answers = {OLD: REPEATS, new: "does not compile"}
        write(self.download, {f"a/work/{id}/repeats.cpp": text for id, text in answers.items()})
        self.assertEqual(self.graded(), ["01_running_total", OLD])
        self.assertEqual(self.graded("--lessons", "1-2"), ["01_running_total", OLD])
        for name, verdict in [("2", "pass"), (new, "broken")]:
            self.graded("--lessons", name)
            self.assertEqual(self.verdicts("a"), [verdict])
        self.assertIn("grade each by itself", self.refusal("--lessons", f"2,{new}"))


if __name__ == "__main__":
    main()
