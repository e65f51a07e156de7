"""Builds the book. `clinic book` runs this, after it has described the course in JSON."""

import argparse
import fcntl
import os
import shutil
import subprocess
import sys
from pathlib import Path

from course import BadInput, Course, NotRecorded, load_course
from finishing import finish
from gallery import Gallery
from mechanisms import note_what_is_out_of_date
from pages import pages


def build(course: Course, folder: Path, solutions: bool) -> None:
    for lesson, run in ((each, run) for each in course.lessons for run in each.runs if run.stale):
        renew = f"To renew it, on that GPU: {course.typed} record {lesson.typed_name}"
        print(f"Note: {lesson.id} was {run.label}. The book marks it. {renew}", file=sys.stderr)
    note_what_is_out_of_date(course)
    # Each build starts empty, so that nothing of a fuller edition is left behind.
    draft = folder / "draft"
    shutil.rmtree(draft, ignore_errors=True)
    (draft / "html").mkdir(parents=True)
    (draft / "pages").mkdir()
    written = pages(course, Gallery(folder / "charts", draft / "html"), solutions)
    for page in written:
        (draft / "pages" / page.name).write_text(page.markdown + "\n", encoding="utf-8")

    doxygen = subprocess.run(
        ["doxygen", course.installation / "book" / "Doxyfile"],
        cwd=draft,
        env=os.environ | {"CLINIC_HOME": str(course.installation)},
        check=False,
    )
    if doxygen.returncode != 0:
        raise BadInput("Doxygen found the faults above; fix the README or chapter that each names")
    finish(draft / "html", written)
    shutil.rmtree(folder / "html", ignore_errors=True)
    (draft / "html").rename(folder / "html")
    shutil.rmtree(draft)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("descriptor", type=int, help="of the description of the course")
    parser.add_argument("folder", type=Path, help="the site goes into its html/")
    parser.add_argument("--no-solutions", action="store_true")
    given = parser.parse_args()
    try:
        given.folder.mkdir(parents=True, exist_ok=True)
        with (given.folder / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            build(load_course(given.descriptor), given.folder, not given.no_solutions)
    except BlockingIOError:
        print("clinic: another clinic is building this book; wait for it", file=sys.stderr)
        return 2
    except (BadInput, OSError) as error:
        print(f"clinic: {error}", file=sys.stderr)
        return 2
    except NotRecorded as error:
        print(f"clinic: a chapter asks for {error}, which a run lacks", file=sys.stderr)
        return 2
    print(f"The book is at {given.folder / 'html' / 'index.html'}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
