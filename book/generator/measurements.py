"""Tables that put the recorded GPUs beside one another."""

from course import Course, Lesson, Table
from fragments import gpu_name


def beside(title: str, first: str, columns: list[tuple[str, dict[str, float]]]) -> Table:
    labels = dict.fromkeys(label for _, values in columns for label in values)
    return Table(
        title,
        [first, *(name for name, _ in columns)],
        [[label, *(values.get(label, "") for _, values in columns)] for label in labels],
    )


def stage_gain(lesson: Lesson, number: int) -> Table | None:
    """Nothing for a stage that is about being right, and is not timed."""
    columns = []
    for run in lesson.runs:
        for stage in run.stored["stages"]:
            if stage["number"] == number and "seconds" in stage:
                starter, solution = stage["seconds"]["starter"], stage["seconds"]["solution"]
                values = {
                    "starter, ms": starter * 1e3,
                    f"stage {number}, ms": solution * 1e3,
                    "speedup": starter / solution,
                    "speedup needed to pass": stage["needed"],
                }
                columns.append((gpu_name(run), values))
    return beside("The gain, as this stage's check measured it", "", columns) if columns else None


def benchmark(lesson: Lesson) -> Table | None:
    columns = [
        (gpu_name(run), {f"{row['label']} ({row['unit']})": row["value"] for row in rows})
        for run in lesson.runs
        if (rows := run.stored["benchmark"])
    ]
    return beside(f"./clinic benchmark {lesson.typed_name}", "", columns) if columns else None


def gpus(course: Course) -> Table:
    columns = {}
    for run in (run for lesson in course.lessons for run in lesson.runs if run.stored["traces"]):
        device, limits = run.stored["device"], run.trace("starter")["limits"]
        columns[run.gpu] = {
            "SMs": device["sm_count"],
            "L2 cache, MB": device["l2_bytes"] / 1e6,
            "memory, GB": device["memory_bytes"] / 1e9,
            "memory's rate, GB/s": limits["memory"] / 1e9,
            "PCIe, one way, GB/s": limits["link"] / 1e9,
            "PCIe, both ways together, GB/s": limits["link_both_ways"] / 1e9,
            "multiply-adds, G/s": limits["operations"] / 1e9,
        }
    return beside("The recorded GPUs, and the best rates measured on them", "", [*columns.items()])
