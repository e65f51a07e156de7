"""`clinic handout`: a course for students, with recorded thresholds in place of the solutions."""

import json
import re
import tomllib
from argparse import Namespace
from pathlib import Path

from course import BadInput, Course, Json, Lesson, Run, read_text
from course_files import MACHINERY, Entry, Files, lesson_files, read_parts, without_dead_links
from exam import as_exam
from files import printable
from handout_folder import read_manifest, write_handout
from starter_runs import simulated_starter, starter_only
from thresholds import simulated_stages, thresholds, thresholds_file

FOR_STUDENTS = [
    *(".devcontainer", "notebooks"),
    *(f"docs/{name}.md" for name in ("students", "installing", "commands", "verdicts")),
]
TEACHING = [
    *(f"book/{part}" for part in ("Doxyfile", "layout.xml", "generator", "templates")),
    *("book/examples", "book/site", "book/widgets"),
    *(f"docs/{name}.md" for name in ("explain", "simulator", "pictures")),
    *("tests/programs", "tests/slow/support.py", "tests/slow/boxes.py"),  # the chapters use these
]
BOOK_PARTS = ["book/chapters", "book/diagrams", "book/profiles"]
SPOILER = re.compile(rb"\{%-? if solutions -?%\}.*?\{%-? endif -?%\}", re.DOTALL)
ANSWERS_IN_DOCS = re.compile(rb"<!-- answers -->.*?<!-- /answers -->", re.DOTALL)
MOST_SHOWN = 10

Runs = dict[Lesson, Run]


def grading_gpu(course: Course, recorded: list[str], asked: str | None) -> str:
    wanted = asked or course.gpu or ""
    fitting = [name for name in recorded if name == wanted] or [
        name for name in recorded if wanted.casefold() in name.casefold()
    ]
    if len(fitting) != 1:
        raise BadInput(
            "a handout needs runs that were recorded on the grading GPU's model. Name one with "
            f"--gpu (there is: {', '.join(recorded) or 'none'}), or on that GPU run: "
            f"{course.typed} record"
        )
    return fitting[0]


def fresh_run(course: Course, lesson: Lesson, gpu: str) -> Run:
    runs = [run for run in lesson.runs if run.gpu == gpu]
    for run in runs:
        if not run.stale and len(run.stored["stages"]) == len(lesson.stages):
            return run
    recorded = max((len(run.stored["stages"]) for run in runs), default=0)
    lacking = f"with stage {recorded + 1}" if 0 < recorded < len(lesson.stages) else ""
    raise BadInput(
        f"{lesson.id} has no run on {gpu} {lacking or 'since its last change'}. On that GPU, run: "
        f"{course.typed} record {lesson.typed_name}"
    )


def readme(course: Course, gpu: str, runs: Runs, is_exam: bool) -> str:
    rows = [
        f"| `{lesson.id}` | {stage.number}: {stage.title} | "
        + (f"{needs[0]:.2f} |" if needs else "not timed |")
        for lesson, run in runs.items()
        for stage, needs in zip(lesson.stages, thresholds(run.stored), strict=True)
    ]
    template = (course.installation / "instructor" / "handout_readme.md").read_text("utf-8")
    book = "`./clinic book` writes the course as a book."
    more = "It is an exam, and also has no hints, findings or book." if is_exam else book
    return template.format(gpu=gpu, rows="\n".join(rows), more=more)


def as_entry(document: Json) -> Entry:
    return Entry(json.dumps(document).encode() + b"\n")


def handout_files(course: Course, gpu: str, runs: Runs, is_exam: bool) -> Files:
    files = read_parts(course.installation, MACHINERY + FOR_STUDENTS)
    if not is_exam:
        files |= read_parts(course.installation, TEACHING) | read_parts(course.root, BOOK_PARTS)
    for folder, spoiler in [("book/chapters/", SPOILER), ("docs/", ANSWERS_IN_DOCS)]:
        pages = {name: entry for name, entry in files.items() if name.startswith(folder)}
        files |= {name: Entry(spoiler.sub(b"", page.content)) for name, page in pages.items()}
    for lesson, run in runs.items():
        limits = thresholds_file(gpu, run.stored, simulated_stages(course, lesson))
        files |= lesson_files(course, lesson, limits)
        recorded = "/".join(["book", "runs", *Path(run.file).parts[-2:]])
        files[recorded] = as_entry(starter_only(lesson, run.stored, with_limits=not is_exam))
        if lesson.pictures["stored"] and not is_exam:
            files[f"book/simulated/{lesson.id}.json"] = as_entry(simulated_starter(lesson))
    files["README.md"] = Entry(readme(course, gpu, runs, is_exam).encode())
    return without_dead_links(as_exam(files) if is_exam else files)


def earlier_handout(course: Course, folder: Path) -> tuple[list[Lesson], str]:
    """Its lessons, and the GPU of its thresholds."""
    paths = sorted(folder.glob("lessons/*/thresholds.toml"))
    if not paths or (folder / "solutions").exists():
        raise BadInput(f"{folder} is not a handout, and is left as it is; name the top of one")
    lessons = {lesson.id: lesson for lesson in course.lessons}
    if lacking := [path.parent.name for path in paths if path.parent.name not in lessons]:
        raise BadInput(f"{folder} has {lacking[0]}; update it from the course that has that lesson")
    try:
        gpu = str(tomllib.loads(read_text(paths[0]))["gpu"])
    except (tomllib.TOMLDecodeError, KeyError):
        raise BadInput(f"{paths[0]} is damaged; restore it") from None
    return [lessons[path.parent.name] for path in paths], gpu


def handout(course: Course, given: Namespace) -> int:
    target: Path = given.folder.resolve()
    lessons, asked, is_exam = course.choose(given.lessons), given.gpu, given.exam
    if given.update:
        held, gpu = earlier_handout(course, target)
        lessons = [e for e in course.lessons if e in held or (given.lessons and e in lessons)]
        asked, is_exam = asked or gpu, read_manifest(target)["exam"]
        if given.exam and not is_exam:
            raise BadInput(f"{given.folder} has had hints; write the exam into a new folder")
    elif target.exists() and (not target.is_dir() or any(target.iterdir())):
        raise BadInput(
            f"{given.folder} is not empty, and is left as it is; name a new folder, or add "
            "--update if it is a handout"
        )
    recorded = dict.fromkeys(run.gpu for lesson in lessons for run in lesson.runs)
    gpu = grading_gpu(course, list(recorded), asked)
    runs = {lesson: fresh_run(course, lesson, gpu) for lesson in lessons}

    saved = write_handout(target, handout_files(course, gpu, runs, is_exam), is_exam)
    lines = [
        f"The handout is in {given.folder}: {', '.join(lesson.id for lesson in lessons)}",
        f"Its README shows the thresholds, which are those of {gpu}.",
    ]
    if saved:
        lines.append(f"Files that may have been edited there, and are kept as copies: {len(saved)}")
        lines += [f"  {given.folder / path.relative_to(target)}" for path in saved[:MOST_SHOWN]]
    print(printable("\n".join(lines)))
    return 0
