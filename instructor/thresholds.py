"""What stands in for the solutions in a course that has none."""

import json
import shutil
import subprocess
from itertools import zip_longest

from course import BadInput, Course, Json, Lesson
from files import say


def thresholds(run: Json) -> list[tuple[float, float] | None]:
    """Each stage's needed speedup and its solution's, or None if it is not timed."""
    return [
        (stage["needed"], stage["seconds"]["starter"] / stage["seconds"]["solution"])
        if "seconds" in stage
        else None
        for stage in run["stages"]
    ]


def simulated_stages(course: Course, lesson: Lesson) -> list[Json]:
    """Empty without the simulator."""
    can_simulate = lesson.has_simulated_sizes and shutil.which("nvcc")
    return stages_without_gpu(course, lesson) if can_simulate else []


def stages_without_gpu(course: Course, lesson: Lesson) -> list[Json]:
    """The verdicts on the solution, which hold its thresholds."""
    say(f"Finding the thresholds for {lesson.id} without a GPU")
    command = [course.program, f"--course={course.root}", f"--work={course.work}", "--simulate"]
    command += ["check", lesson.id, "--variant=solution", "--json"]
    checked = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if checked.returncode != 0:
        raise BadInput(
            f"the solution of {lesson.id} does not pass without a GPU. To see why: "
            f"{course.typed} --simulate selftest {lesson.typed_name}"
        )
    stages: list[Json] = json.loads(checked.stdout)["lessons"][0]["stages"]
    return stages


def thresholds_file(gpu: str, run: Json, simulated: list[Json]) -> str:
    text = f"# Speedups over the starter.\nformat = 1\ngpu = {json.dumps(gpu)}\n"
    for stage, modelled in zip_longest(thresholds(run), simulated):
        text += "\n[[stage]]\n"
        if stage:
            text += f"needed = {stage[0]:.4f}\nsolution = {stage[1]:.4f}\n"
        if modelled and (gain := modelled.get("modelled_gain")):
            text += f"simulated_needed = {gain['needed']:.4f}\n"
            text += f"simulated_solution = {gain['solution']:.4f}\n"
    return text
