"""Chooses the editable files and the notes that count, and notes what leaves that in doubt."""

from dataclasses import dataclass, field

from copies import NOTES, Copy, Rank, Search
from course import Course, Lesson
from file_names import may_hold_code, mentions
from source_text import as_utf8, is_plain_text, tokens
from students import Student
from tree import MIB, Node, Unreadable

MOST_NAMED = 3


@dataclass
class File:
    path: str
    content: bytes


@dataclass
class Submission:
    student: Student
    files: dict[str, File] = field(default_factory=dict)
    ignored: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)  # these hold the grade back,
    doubts: dict[str, list[Lesson]] = field(default_factory=dict)  # and these if points are lost

    def files_of(self, lesson: Lesson) -> dict[str, File]:
        return {name: self.files[name] for name in lesson.files if name in self.files}

    def has_worked_on(self, lesson: Lesson) -> bool:
        files = self.files_of(lesson).items()
        return any(not is_starter(lesson, name, file.content) for name, file in files)

    def doubt(self, lesson: Lesson, why: str) -> None:
        self.doubts.setdefault(why, []).append(lesson)

    def doubts_about(self, lessons: list[Lesson]) -> list[str]:
        affected = {why: [e.id for e in lessons if e in of] for why, of in self.doubts.items()}
        return [f"{some(ids)}: {why}" for why, ids in affected.items() if ids]


def some(names: list[str]) -> str:
    more = f" and {len(names) - MOST_NAMED} more" if names[MOST_NAMED:] else ""
    return ", ".join(names[:MOST_NAMED]) + more


def is_starter(lesson: Lesson, name: str, content: bytes) -> bool:
    return tokens(name, content) == tokens(name, lesson.starters[name])


def text_of(node: Node) -> bytes:
    return as_utf8(node.read(MIB))


def take(found: Submission, name: str, node: Node, is_renamed: bool = False) -> None:
    content = text_of(node)
    found.files[name] = File(node.path, content)
    if is_renamed:
        found.remarks.append(f"{node.path} counts as {name}")
    if content != node.read(MIB):
        found.remarks.append(f"{node.path} was saved as UTF-16, and counts as the same in UTF-8")


def take_latest(found: Submission, lesson: Lesson, name: str, copies: list[Copy]) -> None:
    def is_edited(copy: Copy) -> bool:
        return not is_starter(lesson, name, text_of(copy.node))

    rank = max(copy.rank for copy in copies)
    latest = [copy for copy in copies if copy.rank == rank]
    (_, best), *equals = [*filter(is_edited, latest)] or latest[:1]
    for _, equal in equals:
        if text_of(equal) != text_of(best):
            raise Unreadable(
                f"{best.path} and {equal.path} differ, and neither is the later; remove one"
            )
    take(found, name, best, len(copies) == 1 and not best.name.casefold().endswith(name.casefold()))
    if rank.nesting < -1:
        found.remarks.append(f"{best.path} is taken from a zip inside a zip")
    if not rank.outside_lessons:
        found.doubt(
            lesson,
            "there is only the copy in lessons/, and none in work/, where students edit. If "
            ".gitignore hides work/, `git add --force work` adds it",
        )
    is_untouched = is_starter(lesson, name, found.files[name].content)
    for other in (copy for copy in copies if copy.rank != rank):
        if is_untouched and is_edited(other):
            found.doubt(lesson, f"{best.path} is the starter, but {other.node.path} is edited")
        elif other.rank.outside_lessons and other.rank._replace(nesting=rank.nesting) != rank:
            found.remarks.append(f"{best.path} counts, and not {other.node.path}")


def take_renamed(found: Submission, lesson: Lesson, name: str, copies: list[Copy]) -> None:
    """One counts if it is the only version that the student has written."""
    if any(copy.node.size > MIB or copy.node.kind == "link" for copy in copies):
        found.doubt(lesson, f"{some([c.node.path for c in copies])} cannot all be read as {name}")
        return
    chosen = found.files.get(name)
    versions = {tokens(name, text_of(node)): node for _, node in copies}
    if chosen or len(versions) > 1:
        versions.pop(tokens(name, lesson.starters[name]), None)
    if chosen:
        versions.pop(tokens(name, chosen.content), None)
    if len(versions) == 1 and (not chosen or is_starter(lesson, name, chosen.content)):
        take(found, name, versions.popitem()[1], is_renamed=True)
        found.doubts = {
            why: [each for each in lessons if each is not lesson or len(lesson.files) > 1]
            for why, lessons in found.doubts.items()
        }
    elif versions:
        paths = some([node.path for node in versions.values()])
        counted = f"{chosen.path} counts, but " if chosen else ""
        found.doubt(lesson, f"{counted}{paths} may be meant as {name}; leave only the right one")


def take_lesson(found: Submission, lesson: Lesson, search: Search) -> None:
    for name in lesson.files:
        try:
            if search.copies[name]:
                take_latest(found, lesson, name, search.copies[name])
            if search.renamed[name]:
                take_renamed(found, lesson, name, search.renamed[name])
        except Unreadable as fault:
            found.faults.append(str(fault))
    for file in found.files_of(lesson).values():
        if not is_plain_text(file.content):
            found.doubt(lesson, f"{file.path} is not plain text; it must be saved as UTF-8")


def doubt_strays(found: Submission, lessons: list[Lesson], search: Search) -> None:
    """Where a lesson lacks the student's work, it may be in a file that was not recognised."""
    knows_any = any(any(copies) for name, copies in search.copies.items() if name != NOTES) or any(
        search.renamed.values()
    )
    for lesson in lessons:
        if found.has_worked_on(lesson) and len(found.files_of(lesson)) == len(lesson.files):
            continue
        paths = [
            node.path
            for name, node in search.strays
            if not knows_any or may_hold_code(name) or any(mentions(name, f) for f in lesson.files)
        ]
        if paths:
            found.doubt(lesson, f"{some(paths)} was not recognised; code needs its starter's name")
        elif not knows_any:
            found.doubt(lesson, "what was handed in has no file of any lesson")


def read_submission(student: Student, course: Course, lessons: list[Lesson]) -> Submission:
    search, found = Search(course, lessons), Submission(student)
    for upload in student.uploads:
        try:
            search.visit(upload.node, upload.name, Rank(upload=upload.order))
        except Unreadable as fault:
            found.faults.append(str(fault))
    for lesson in lessons:
        take_lesson(found, lesson, search)
    try:
        if search.copies[NOTES]:
            take(found, NOTES, max(search.copies[NOTES], key=lambda copy: copy.rank).node)
    except Unreadable as fault:
        found.remarks.append(str(fault))
    taken = {file.path for file in found.files.values()}
    found.ignored = [path for path in search.seen if path not in taken]
    if student.uploads and not found.faults:
        doubt_strays(found, lessons, search)
        if not any(map(found.files_of, lessons)):
            found.remarks.append(
                "nothing that was handed in has the name of a graded lesson's file"
            )
    return found
