"""A lesson's pictures, which `clinic` has drawn, and the simulator's tables for its starter."""

import sys

from course import Course, Lesson, Table
from fragments import block, prose, text
from fragments import macros as html

STALE = ' <strong class="stale">This simulation is older than the lesson\'s code.</strong>'


def simulated_label(lesson: Lesson) -> str:
    sms = lesson.pictures["stored"]["sm_count"]
    return (
        f"Simulated at a small size, on a virtual GPU of {sms} SM{'s' * (sms != 1)}."
        + STALE * bool(lesson.pictures["stale"])
    )


def mechanism(lesson: Lesson) -> str:
    """Before and after. It gives the answer away, so it is for the diagnosis only."""
    figures = []
    for drawn in filter(None, lesson.pictures["drawn"]):
        recorded = drawn["recorded"]
        origin = f"As {text(recorded)}." if recorded else simulated_label(lesson)
        if ">cost " in drawn["markup"]:
            origin += " A cost is modelled, and is not a time."
        # A source line must not be read as a command of Doxygen's.
        markup = drawn["markup"].replace("\\", "&#92;").replace("@", "&#64;")
        figures.append(
            f'<div class="mechanism">{markup}<p>{prose(drawn["caption"])}</p>'
            f'<p class="caption">{origin}</p></div>'
        )
    return block("".join(figures))


def simulated_evidence(lesson: Lesson) -> str:
    if not (stored := lesson.pictures["stored"]):
        return ""
    tables = html.tables([Table.from_json(table) for table in stored["evidence"]])
    label = f"<p>{simulated_label(lesson)} A cost is modelled, and is not a time.</p>"
    return block(html.folded("The starter's counts, from the simulator", label + str(tables)))


def note_what_is_out_of_date(course: Course) -> None:
    for lesson in course.lessons:
        if lesson.pictures["stale"]:
            print(
                f"Note: {lesson.id} was simulated before its last change. The book marks it. "
                f"To renew it: {course.typed} record-pictures {lesson.typed_name}",
                file=sys.stderr,
            )
        if None in lesson.pictures["drawn"]:
            print(
                f"Note: a picture of {lesson.id} has no data, and is left out. Run "
                f"{course.typed} record-pictures {lesson.typed_name}, "
                "or `record` if it is recorded.",
                file=sys.stderr,
            )
