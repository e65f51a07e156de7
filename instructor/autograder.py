"""`clinic autograder`: all that a platform needs to judge with no GPU, and no solution."""

import io
import json
import shutil
import tarfile
from argparse import Namespace
from pathlib import Path

from course import BadInput, Course, Lesson
from course_files import MACHINERY, Entry, Files, lesson_files, read_parts
from exam import as_exam
from files import printable, write_file, zipped
from handout_folder import write_entry
from policy import Policy, load_policy
from thresholds import stages_without_gpu, thresholds_file


def hosted_thresholds(course: Course, lesson: Lesson) -> str:
    if lesson.needs_gpu and not lesson.has_simulated_sizes:
        raise BadInput(
            f"{lesson.id} has no sizes for the simulator, so it needs a GPU. Give it "
            "`simulated_sms`, or leave it out of --lessons"
        )
    device = "the simulator" if lesson.needs_gpu else "the CPU"
    stages = stages_without_gpu(course, lesson)
    return thresholds_file(device, {"stages": stages}, stages)


def scoring(policy: Policy) -> str:
    """The rest of the configuration names students, and the bundle may be public."""
    lines = [f"partial_credit = {policy.partial_credit}"]
    lines += [f"total = {policy.total}"] if policy.total else []
    lines.append("[points]")
    for lesson in policy.lessons:
        worths = [policy.worth(lesson, number) for number in policy.stages(lesson)]
        lines.append(f"{lesson.id} = {json.dumps(worths)}")
    return "\n".join(["format = 1", *lines, ""])


def course_archive(course: Course, policy: Policy) -> Entry:
    files = read_parts(course.installation, [*MACHINERY, "instructor"])
    for lesson in policy.lessons:
        files |= lesson_files(course, lesson, hosted_thresholds(course, lesson))
    files["scoring.toml"] = Entry(scoring(policy).encode())
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, entry in as_exam(files).items():
            member = tarfile.TarInfo("course/" + name)
            member.size, member.mode = len(entry.content), 0o755 if entry.is_program else 0o644
            archive.addfile(member, io.BytesIO(entry.content))
    return Entry(packed.getvalue())


def installer() -> Files:
    """Gradescope's image has no conda, so the zip brings the one that is here."""
    if not (found := shutil.which("micromamba")):
        raise BadInput("the autograder installs its tools with micromamba; put that on the path")
    return {"bin/micromamba": Entry(Path(found).read_bytes(), True)}


def autograder(course: Course, given: Namespace) -> int:
    target: Path = given.target
    is_gradescope = given.platform == "gradescope"
    if target.exists() and (is_gradescope or not target.is_dir() or any(target.iterdir())):
        raise BadInput(f"{target} exists, and is left as it is; delete it, or give another name")
    if is_gradescope and target.suffix.casefold() != ".zip":
        raise BadInput("Gradescope takes a zip; give it a name that ends in .zip")
    policy = load_policy(given.config, course, given.lessons, None)
    files = read_parts(course.installation / "instructor" / "platforms" / given.platform, ["."])
    files |= installer() if is_gradescope else {}
    files["course.tar.gz"] = course_archive(course, policy)

    if is_gradescope:
        programs = [name for name, entry in files.items() if entry.is_program]
        write_file(target, zipped({name: entry.content for name, entry in files.items()}, programs))
        next_step = f"Upload it as the assignment's autograder, with {policy.hosted_total:g} points"
    else:
        for name, entry in files.items():
            write_entry(target / name, entry)
        next_step = "Commit it as CLASSROOM/autograders/ASSIGNMENT/ in your classroom50 repository"
    ids = ", ".join(lesson.id for lesson in policy.lessons)
    print(printable(f"The autograder is in {target}: {ids}\n{next_step}."))
    return 0
