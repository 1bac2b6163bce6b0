"""Short ways to ask things of a Result."""

from ..support import COURSE, edit, student_file

SHUFFLE = "random.shuffle(self._deck_of_cards)"


def grade(grader, code, *names):
    return grader.grade(code, COURSE.select(names))


def failing(result):
    return [check for stage in result.stages for check in stage.checks if check.status != "passed"]


def failing_tasks(result):
    return sorted({check.task for check in failing(result)})


def statuses(result):
    return {check.status for check in failing(result)}


def place_of(code, name, snippet):
    """Where `snippet` stands in a student's file, as a result gives it."""
    file = student_file(code, name)
    text = file.read_text(encoding="utf-8")
    line = text[: text.index(snippet)].count("\n") + 1
    return f"{file.parent.name}/{name}:{line}"


def in_shuffle(code, *lines):
    """Put lines at the start of `shuffle_deck`, which is task 2.4."""
    edit(code, "dealing.py", SHUFFLE, "\n        ".join([*lines, SHUFFLE]))
