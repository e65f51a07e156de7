"""The instructor's TOML file: what counts for how much, and the class's exceptions."""

import itertools
import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from course import BadInput, Course, Json, Lesson
from groups import read_groups
from lateness import LateRule, read_late_rule
from settings import amount, student_ids, switch, table

SCORING_KEYS = ["edition", "lessons", "total", "partial_credit", "points"]
KEYS = [
    *("format", *SCORING_KEYS, "check_faults", "mixed_gpus"),
    *("late", "extensions", "groups", "excused", "override"),
]


@dataclass
class Override:
    student: str
    lesson: Lesson | None
    stage: int | None
    points: float
    reason: str


@dataclass
class Policy:
    lessons: list[Lesson]
    total: float | None = None
    partial_credit: float = 0
    check_faults: bool = False
    editions: dict[str, int] = field(default_factory=dict)  # by lesson id; 1 if it is not here
    points: dict[Lesson, list[float]] = field(default_factory=dict)
    overrides: list[Override] = field(default_factory=list)
    mixed_gpus: bool = False
    late: LateRule = field(default_factory=LateRule)
    groups: dict[str, list[str]] = field(default_factory=dict)
    excused: list[str] = field(default_factory=list)
    too_new: list[Lesson] = field(default_factory=list)  # left out, since nobody named them

    def stages(self, lesson: Lesson) -> range:
        """Those that are graded. One that came later than the points were set has no mark."""
        in_edition = lesson.stages_in(self.editions.get(lesson.id, 1))
        return range(1, 1 + (len(self.points[lesson]) if lesson in self.points else in_edition))

    def worth(self, lesson: Lesson, stage: int) -> float:
        return self.points[lesson][stage - 1] if lesson in self.points else 1

    @property
    def hosted_total(self) -> float:
        """A platform shows each stage's points, so there they are not scaled unasked."""
        return self.total or sum(self.worth(e, n) for e in self.lessons for n in self.stages(e))

    def override(
        self, student: str, lesson: Lesson | None = None, stage: int | None = None
    ) -> Override | None:
        wanted = (student.casefold(), lesson, stage)
        fitting = [o for o in self.overrides if (o.student.casefold(), o.lesson, o.stage) == wanted]
        return fitting[-1] if fitting else None


def read_points(value: Json, lesson: Lesson, edition: int) -> list[float]:
    name = f"points for {lesson.id}"
    if not isinstance(value, list):
        count = lesson.stages_in(edition)
        return [amount(value, name) / count] * count
    *earlier, count = sorted({lesson.stages_in(stage.edition) for stage in lesson.stages})
    if len(value) not in (*earlier, count):
        raise BadInput(
            f"{name} must be one number, or a list of {count}: one for each stage"
            + "".join(f", or of {each} as in an earlier edition" for each in earlier)
        )
    return [amount(each, name) for each in value]


def read_override(value: Json, course: Course) -> Override:
    given = table(value, "an [[override]]", ["student", "lesson", "stage", "points", "reason"])
    if "student" not in given:
        raise BadInput("an [[override]] lacks its student; give the id")
    name = f"the override for {given['student']}"
    lesson = course.find(str(given["lesson"])) if "lesson" in given else None
    if "stage" in given and not (lesson and given["stage"] in lesson.stage_numbers):
        raise BadInput(f"{name} needs a lesson, and the number of a stage that it has")
    points = amount(given.get("points"), f"points in {name}")
    reason = str(given.get("reason", ""))
    return Override(str(given["student"]), lesson, given.get("stage"), points, reason)


def read_editions(given: Json, course: Course, kept: dict[str, int] | None) -> dict[str, int]:
    # Settling a flag with an override must not change what counts for the rest of the class.
    if kept is not None and given.keys().isdisjoint(SCORING_KEYS):
        return kept
    edition, newest = given.get("edition", 1), max(each.edition for each in course.lessons)
    if type(edition) is not int or not 1 <= edition <= newest:
        raise BadInput(f"edition must be a whole number from 1 to {newest}, this course's newest")
    return {each.id: min(edition, each.edition) for each in course.lessons}


def leave_out_later_lessons(policy: Policy) -> None:
    """Those after the edition, and any with an earlier one's file name."""
    wanted = [
        each
        for each in policy.lessons
        if each.first_edition <= policy.editions.get(each.id, 1) or each in policy.points
    ]
    policy.too_new = [
        each
        for each in policy.lessons
        if each not in wanted
        or any(each.shares_a_file_name(e) and e.first_edition < each.first_edition for e in wanted)
    ]
    policy.lessons = [each for each in policy.lessons if each not in policy.too_new]


def read_policy(document: Json, course: Course, kept: dict[str, int] | None) -> Policy:
    given = table(document, "the file", KEYS)
    if given.get("format", 1) != 1:
        raise BadInput("format is not 1; update CUDA Clinic to read it")
    lessons = given.get("lessons")
    if lessons is not None:
        lessons = ",".join(map(str, lessons)) if isinstance(lessons, list) else str(lessons)
    policy = Policy(course.choose(lessons), editions=read_editions(given, course, kept))
    policy.check_faults = switch(given.get("check_faults", False), "check_faults")
    policy.mixed_gpus = switch(given.get("mixed_gpus", False), "mixed_gpus")
    policy.late = read_late_rule(given.get("late", {}), given.get("extensions", {}))
    policy.groups = read_groups(given.get("groups", {}))
    policy.excused = student_ids(given.get("excused", []), "excused")
    if "total" in given:
        policy.total = amount(given["total"], "total")
    policy.partial_credit = amount(given.get("partial_credit", 0), "partial_credit", 1)
    for name, value in table(given.get("points", {}), "points").items():
        lesson = course.find(name)
        policy.points[lesson] = read_points(value, lesson, policy.editions[lesson.id])
    if not isinstance(overrides := given.get("override", []), list):
        raise BadInput("each override goes under [[override]], with two brackets")
    policy.overrides = [read_override(each, course) for each in overrides]
    return policy


def load_policy(
    path: Path | None, course: Course, lessons: str | None, kept: dict[str, int] | None
) -> Policy:
    """`kept` is the output folder's edition of each lesson, or None if the folder is new."""
    if path is None and kept is None:
        kept = {each.id: each.edition for each in course.lessons}
    try:
        document = tomllib.loads(path.read_text(encoding="utf-8-sig")) if path else {}
        policy = read_policy(document, course, kept)
    except UnicodeDecodeError:
        raise BadInput(f"{path} is not UTF-8; save it as that") from None
    except (tomllib.TOMLDecodeError, BadInput) as fault:
        raise BadInput(f"{path}: {fault}") from None
    if lessons is not None:
        policy.lessons = course.choose(lessons)
    elif "lessons" not in document:
        leave_out_later_lessons(policy)
    for one, other in itertools.combinations(policy.lessons, 2):
        if one.shares_a_file_name(other):
            raise BadInput(f"{one.id} and {other.id} have a file of one name; grade each by itself")
    if not any(policy.worth(each, n) for each in policy.lessons for n in policy.stages(each)):
        raise BadInput(f"{path} gives the graded lessons no points; give some under [points]")
    return policy
