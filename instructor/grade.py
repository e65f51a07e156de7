"""`clinic grade`: from a class's download to its gradebook."""

import json
import shutil
from argparse import Namespace

import slurm
from best_marks import BestMarks
from course import BadInput, Course
from files import printable, say
from intake import Intake, take_in
from judging import Judge, judge_here
from ledger import Answer, Ledger, kept_editions
from marks import Sheet, mark_class
from outputs import require_known_records, write_outputs
from policy import Policy
from submission import some

NOT_ALL_JUDGED = 3
MOST_SHOWN = 5


def tell_of_later_stages(policy: Policy, given: Namespace) -> None:
    if policy.too_new:
        say(
            "Left out, as newer than this configuration or folder, or than a lesson with a file of "
            f"the same name: {some([each.id for each in policy.too_new])}. --lessons can name them"
        )
    later = [
        (each, stage)
        for each in policy.lessons
        for stage in each.stages
        if stage.edition > each.first_edition
    ]
    left_out = [(each, stage) for each, stage in later if stage.number not in policy.stages(each)]
    names = ", ".join(f"{each.id} stage {stage.number}" for each, stage in left_out or later)
    if left_out:
        say(
            f"Worth nothing, as newer than this configuration or folder: {names}. To count a new "
            f"stage, put `edition = {max(stage.edition for _, stage in left_out)}` in the file of "
            "--config, and add its points to any list for its lesson"
        )
    elif later and not given.config and kept_editions(given.out) is None:
        say(
            f"Counted, though an older handout lacks them: {names}. To leave them out, put "
            "`edition = 1` in the file of --config"
        )


def ignored_lines(paths: list[str]) -> list[str]:
    more = [f"and {len(paths) - MOST_SHOWN} more; --json lists all"] if paths[MOST_SHOWN:] else []
    return [f"ignored: {path}" for path in paths[:MOST_SHOWN]] + more


def show_intake(intake: Intake) -> None:
    lines = [f"{len(intake.submissions)} students, from {intake.system}"]
    for each in intake.submissions:
        files = ", ".join(each.files) or "no files"
        lines.append(f"{each.student.label}{', late' if each.student.late else ''}: {files}")
        lines += [f"    {line}" for line in each.remarks + ignored_lines(each.ignored)]
    print(printable("\n".join(lines + ignored_lines(intake.nobodys))))


def show_summary(intake: Intake, sheets: list[Sheet], judged: int, given: Namespace) -> None:
    graded = sum(sheet.grade is not None for sheet in sheets)
    ignored = len(intake.document()["ignored"])
    lines = [f"{s.student.label}: {remark}" for s in intake.submissions for remark in s.remarks]
    lines += [
        f"Graded {graded} of {len(sheets)} students, out of {intake.out_of:g}, on "
        + ", ".join(lesson.id for lesson in intake.policy.lessons),
        f"Answers judged in this run: {judged}. Files ignored: {ignored} (--dry-run lists them)",
        f"  {given.out / 'grades.csv'}    the gradebook",
        f"  {given.out / 'class.html'}    the class at a glance",
        f"  {given.out / 'feedback.zip'}  a page for each student",
    ]
    print(printable("\n".join(lines)))


def open_answers(sheets: list[Sheet]) -> list[Answer]:
    return list(dict.fromkeys(m.answer for sheet in sheets for m in sheet.open_marks if m.answer))


def judge_class(course: Course, intake: Intake, ledger: Ledger, given: Namespace) -> int:
    """Gives the number of answers that went to be judged."""

    def waiting() -> list[Answer]:
        return open_answers(mark_class(intake.submissions, ledger, intake.policy, intake.out_of))

    def can_judge(answer: Answer) -> bool:
        runs_anywhere = answer.lesson.simulated or not answer.lesson.needs_gpu
        return given.slurm is not None or course.gpu is not None or runs_anywhere

    if unjudged := [each for each in waiting() if not each.tries and not can_judge(each)]:
        raise BadInput(
            f"grading {unjudged[0].lesson.id} needs a GPU, and there is none here. Grade on a "
            "machine with one, with --slurm, or in the simulator, with --simulate. "
            "--dry-run shows what was handed in"
        )
    ledger.lock(intake.policy.editions)
    if given.slurm is not None:
        slurm.wait_for_jobs(ledger.out)
    ledger.reload()  # another run or its jobs may have added verdicts meanwhile
    answers = list(filter(can_judge, waiting()))
    for answer in answers:
        answer.store()

    work = course.work if course.work_was_named else ledger.out / ".work"
    private = [ledger.out, *filter(None, [given.submissions, given.roster, given.config])]
    judge = Judge(course, work, private, not given.no_sandbox, ledger.check_faults)
    if given.slurm is not None and answers:
        slurm.judge_on_slurm(judge, answers, ledger.out, given.slurm)
    else:
        judge_here(judge, answers)
    shutil.rmtree(ledger.out / ".work" / ".build" / "judging", ignore_errors=True)
    ledger.reload()
    return len(answers)


def grade(course: Course, given: Namespace) -> int:
    if not given.dry_run and given.out.resolve().is_relative_to(given.submissions.resolve()):
        raise BadInput(f"{given.out} is inside the submissions; choose an --out beside them")
    intake = take_in(course, given)
    tell_of_later_stages(intake.policy, given)
    document = intake.document()
    if not given.dry_run:
        ledger = Ledger(given.out, course, intake.policy.check_faults)
        require_known_records(ledger.out)
        document["judged"] = judge_class(course, intake, ledger, given)
        sheets = mark_class(intake.submissions, ledger, intake.policy, intake.out_of)
        BestMarks(ledger).flag_falls(sheets, intake.policy)
        write_outputs(sheets, course, intake, ledger)
        for student, sheet in zip(document["students"], sheets, strict=True):
            student |= {"grade": sheet.grade, "flags": sheet.flags}

    if given.json:
        print(json.dumps(document, indent=1))
    elif given.dry_run:
        show_intake(intake)
    else:
        show_summary(intake, sheets, document["judged"], given)

    flags = [f"{each['id']}: {flag}" for each in document["students"] for flag in each["flags"]]
    flags += intake.flags
    if flags:
        say("\nThese wait for you. Fix the cause and run this again, or give an override:")
        say("\n".join(f"  {flag}" for flag in flags))
    return NOT_ALL_JUDGED if flags else 0
