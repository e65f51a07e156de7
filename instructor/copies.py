"""Walks what one student handed in, and finds every copy of each editable file."""

import json
import os
from collections import defaultdict
from typing import NamedTuple

from course import Course, Lesson
from file_names import meant_as, original_name
from layouts import is_clutter
from tree import LARGEST_STUDENT_ZIP, MIB, Node, Unreadable, open_student_zip

NOTES = "notes.md"
DEEPEST_ZIP = 4
MOST_ZIPS = 50


class Rank(NamedTuple):
    """Of two copies of a file, the one that is greater in the first field that differs counts."""

    outside_lessons: bool = True
    upload: int = 0
    zip_renamings: tuple[int, ...] = ()
    in_work: bool = False
    renamings: tuple[int, ...] = ()
    nesting: int = 0  # less by one for each zip around it


class Copy(NamedTuple):
    rank: Rank
    node: Node


def require_known_format(node: Node) -> None:
    try:
        newer = json.loads(node.read(MIB))["format"] > 1
    except (ValueError, KeyError, TypeError, RecursionError):
        return  # not the file that `clinic submit` writes
    if newer:
        raise Unreadable(f"{node.path} is from a newer CUDA Clinic; update this one")


class Search:
    def __init__(self, course: Course, graded: list[Lesson]) -> None:
        self.namesakes = {e.id for e in course.lessons if any(map(e.shares_a_file_name, graded))}
        self.lesson_ids = {lesson.id for lesson in course.lessons}
        self.editable = {
            name.casefold(): name for each in [*course.lessons, *graded] for name in each.files
        }
        self.headers = {os.path.basename(name) for each in course.lessons for name in each.headers}
        self.machinery = set(os.listdir(course.installation)) - {"work", "lessons", NOTES}
        self.copies: dict[str, list[Copy]] = defaultdict(list)
        self.renamed: dict[str, list[Copy]] = defaultdict(list)
        self.strays: list[tuple[str, Node]] = []  # the student's own, by the names they gave
        self.seen: list[str] = []
        self.zips: list[Node] = []

    def visit(self, node: Node, name: str, rank: Rank, is_machinery: bool = False) -> None:
        plain, renamings = original_name(name)
        copy = Copy(rank._replace(renamings=renamings), node)
        if node.kind == "folder" and not is_clutter(node):
            return self.visit_folder(node, name.casefold(), rank, is_machinery)
        if is_clutter(node) or is_machinery:
            pass
        elif node.kind == "link" and plain in {"", "work", "lessons", *self.lesson_ids}:
            node.read(MIB)  # refuses: the student's files may lie behind it
        elif plain == "submission.json":
            return require_known_format(node)
        elif plain in self.editable or plain == NOTES:
            self.copies[self.editable.get(plain, NOTES)].append(copy)
        elif node.is_zip and self.visit_zip(node, rank, renamings):
            return None
        elif meant := meant_as(name, self.editable.values()):
            self.renamed[meant].append(copy)
        elif rank.outside_lessons and plain not in self.headers:
            self.strays.append((name, node))
        return self.seen.append(node.path)

    def visit_zip(self, node: Node, rank: Rank, renamings: tuple[int, ...]) -> bool:
        """One that is inside another may be anything, so its faults only leave it unopened."""
        self.zips.append(node)
        is_too_much = len(self.zips) > MOST_ZIPS or rank.nesting <= -DEEPEST_ZIP
        if rank.nesting and (is_too_much or sum(z.size for z in self.zips) > LARGEST_STUDENT_ZIP):
            return False
        try:
            opened = open_student_zip(node)
        except Unreadable:
            if rank.nesting:
                return False
            raise
        # A clone's work/submission.zip must not outrank the files beside it.
        later = rank.zip_renamings + (() if rank.in_work else renamings)
        self.visit_folder(opened, "", rank._replace(nesting=rank.nesting - 1, zip_renamings=later))
        return True

    def visit_folder(self, node: Node, name: str, rank: Rank, is_machinery: bool = False) -> None:
        children = node.children()
        names = {child.name for child in children}
        is_a_store = name in ("solutions", "backups") and names & self.lesson_ids
        if name == "build" or is_a_store or name in self.namesakes:
            self.seen.append(node.path)
            return
        if name in ("work", "lessons"):
            rank = rank._replace(outside_lessons=name == "work", in_work=name == "work")
        for child in children:
            is_courses = "lessons" in names and child.name in self.machinery
            self.visit(child, child.name, rank, is_machinery or is_courses)
