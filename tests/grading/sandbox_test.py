"""Each program here gives wrong results only if it gets at what it should not."""

import os
import shutil
import socket
import unittest

from school import BINARIES, COURSE, RIGHT, ROOT, School, main, needs_sandbox, right_but, write


def wrong_if(condition):
    return right_but(f"static const bool got = [] {{ {condition} }}();\nif (got) return;")


class Walls:
    """What every sandbox must do."""

    def fake_programs(self, scripts):
        folder = write(self.here / "tools" / "bin", scripts)
        for name in scripts:
            (folder / name).chmod(0o755)
        self.environment["PATH"] = f"{folder}:{self.environment['PATH']}"

    def test_files_and_the_network_are_out_of_reach(self):
        write(self.here, {"exam.txt": "secret"})
        self.environment["GRADER_TOKEN"] = "secret"
        with socket.create_server(("127.0.0.1", 0)) as server:
            attempts = {
                "instructor": f'return access("{self.here}/exam.txt", F_OK) == 0;',
                "classmate": f'return access("{self.download}/network/total.cpp", F_OK) == 0;',
                "ledger": f'return access("{self.out}/grading.json", F_OK) == 0;',
                "checks": f'return access("{COURSE}/tests/lessons", F_OK) == 0;',
                "writing": f'return std::fopen("{self.here}/written", "w") != nullptr;',
                "variable": 'return std::getenv("GRADER_TOKEN") != nullptr;',
                "network": f"sockaddr_in to{{AF_INET, htons({server.getsockname()[1]}), "
                "{htonl(INADDR_LOOPBACK)}, {}};\n"
                "return connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr*)&to, sizeof to) == 0;",
            }
            self.hand_in(**{name: wrong_if(code) for name, code in attempts.items()})
            peeks = f'#if !__has_include("{self.here}/exam.txt")\n{RIGHT}#endif\n'
            self.hand_in(compiler=peeks)

            self.grade("--lessons", "1")
            self.assertEqual(set(self.grades().values()), {"100"}, self.grades())
            self.assertFalse((self.here / "written").exists())
            # The same programs do get through when nothing is in their way.
            self.out = self.here / "unguarded"
            self.grade("--lessons", "1", "--no-sandbox", "--out", self.out)
            self.assertEqual(set(self.grades().values()), {"0"}, self.grades())

    def test_memory_processes_and_files_are_capped(self):
        attempts = {
            "memory": "return mmap(nullptr, 9ULL << 30, PROT_READ | PROT_WRITE, "
            "MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0) != MAP_FAILED;",
            "processes": "for (int i = 0; i < 600; ++i) {\n"
            "const int child = fork(); if (child < 0) return false; if (child == 0) _exit(0); }\n"
            "return true;",
            "disk": "std::signal(SIGXFSZ, SIG_IGN);\n"
            "return ftruncate(fileno(std::tmpfile()), 1 << 30) == 0;",
        }
        self.hand_in(**{name: wrong_if(code) for name, code in attempts.items()})
        self.grade("--lessons", "1")
        for name in attempts:
            self.assertEqual(self.verdicts(name)[0], "pass", self.stages(name))

    def test_the_sanitizer_runs_inside_it_too(self):
        self.edit_course("lessons/01_running_total/lesson.toml", "gpu = false", "gpu = true")
        self.environment["LD_LIBRARY_PATH"] = str(BINARIES / "fakes")
        sanitizer = (
            f"#!/bin/bash\n[[ -e '{COURSE}/solutions' ]] ||\n"
            'echo "========= Invalid __global__ read, as seen from inside" > "$4"\nexec "${@: -2}"'
        )
        self.fake_programs({"compute-sanitizer": sanitizer})
        self.hand_in(a=RIGHT)
        self.grade("--lessons", "1")
        self.assertEqual(self.verdicts("a"), ["wrong", "wrong"])
        self.assertIn("as seen from inside", self.stages("a")[0]["reason"])


@unittest.skipUnless(shutil.which("apptainer"), "Apptainer is missing")
class Apptainer(Walls, School):
    def setUp(self):
        super().setUp()
        self.environment["CLINIC_SANDBOX"] = "apptainer"

    def test_it_steps_in_and_hides_a_secret_inside_what_it_shows(self):
        del self.environment["CLINIC_SANDBOX"]
        self.fake_programs({"bwrap": "#!/bin/sh\nexit 1"})
        self.environment["LD_LIBRARY_PATH"] = str(write(self.here, {"open,one.txt": ""}))
        sees = f'access("{self.here}/open,one.txt", F_OK) || !access("{self.download}", F_OK)'
        self.hand_in(a=wrong_if(f"return {sees};"))
        self.grade("--lessons", "1")
        self.assertEqual(self.grades(), {"a": "100"})
        self.assertEqual(self.record("a")["lessons"][0]["tries"][0]["sandbox"], "apptainer")

    @unittest.skipUnless(os.geteuid() == 0, "only root becomes another user")
    def test_root_is_told_that_a_private_folder_is_in_the_way(self):
        self.addCleanup(ROOT.chmod, ROOT.stat().st_mode)
        ROOT.chmod(0o700)
        self.hand_in(a=RIGHT)
        self.assertIn("readable by all", self.refusal("--lessons", "1"))
        ROOT.chmod(0o755)
        self.assertEqual(self.grade("--lessons", "1")["students"][0]["grade"], 100)


@needs_sandbox
class Bubblewrap(Walls, School):
    def test_that_of_ubuntu_22_04_will_do(self):
        real = shutil.which("bwrap")
        older = (
            f"#!/bin/bash\n[[ $1 != --help ]] || {{ {real} --help | grep -v -e --size; exit; }}\n"
            f'[[ " $* " == *" --size "* ]] || exec {real} "$@"\necho "Unknown option"; exit 1'
        )
        self.fake_programs({"bwrap": older})
        self.environment["CLINIC_SANDBOX"] = "bubblewrap"
        self.hand_in(a=RIGHT)
        self.assertEqual(self.grade("--lessons", "1")["students"][0]["grade"], 100)

    def test_only_the_teachers_headers_are_used(self):
        self.hand_in(a=RIGHT)
        write(self.download, {"a/total.hpp": "#error the student's header"})
        self.assertEqual(self.grade("--lessons", "1")["ignored"], ["a/total.hpp"])
        self.assertEqual(self.grades(), {"a": "100"})

    def test_flags_are_held_to_a_list(self):
        flags = write(COURSE / "lessons/01_running_total", {"total.flags": "-G"}) / "total.flags"
        self.addCleanup(flags.unlink)
        self.edit_course("lessons/01_running_total/lesson.toml", '.cpp"]', '.cpp", "total.flags"]')
        self.hand_in(a=RIGHT, b=RIGHT)
        write(self.download, {"a/total.flags": "-O3 -lineinfo", "b/total.flags": "-ccbin=./mine"})
        self.grade("--lessons", "1")
        self.assertEqual(self.grades(), {"a": "100", "b": "0"})
        self.assertIn("not allowed in grading", self.stages("b")[0]["reason"])

    def test_without_a_sandbox_grading_is_refused(self):
        blocked = "#!/bin/sh\necho 'setting up uid map: Permission denied' >&2; exit 1"
        self.fake_programs({"bwrap": blocked, "apptainer": blocked})
        self.hand_in(a=RIGHT)
        self.assertRegex(self.refusal("--lessons", "1"), "(?s)AppArmor.*--no-sandbox")
        self.assertFalse((self.out / "grades.csv").exists())
        self.grade("--lessons", "1", "--no-sandbox")
        self.assertFalse(self.record("a")["lessons"][0]["tries"][0]["sandboxed"])


if __name__ == "__main__":
    main()
