"""`oopdeck puzzle`: a task's lines to arrange at the terminal. It never writes to their files."""

import re
from pathlib import Path

from ..course import Course, Stage, Task
from ..engine.grading import Grading
from ..errors import OopdeckError
from ..puzzle.model import Part, Placed, Puzzle, make_puzzle, what_is_wrong
from ..reports import puzzle as report
from ..reports.quiz import read_reply
from .locate import require_code
from .one_child import grader_for_one_folder
from .progress import grade_current
from .quiz import WAYS_TO_STOP


def run_puzzle(course: Course, workspace: Path, stage: Stage | None, task: Task | None) -> None:
    if stage is None or task is None:
        stage, task = _next_task(course, workspace, stage)
    code = require_code(workspace)
    with grader_for_one_folder(course, [stage]) as grader:
        puzzle = make_puzzle(grader, code, stage, task)
        report.print_opening(task, puzzle)
        solved = []
        for number, part in enumerate(puzzle.parts, start=1):
            report.print_part(part, number, len(puzzle.parts))
            arrangement = _solve(grader, code, puzzle, part)
            if arrangement is None:
                print(f"Stopped. To come back to it: oopdeck puzzle {task.id}")
                return
            solved.append(part.block(arrangement))
    report.print_ending(task, puzzle, solved)


def _next_task(course: Course, workspace: Path, stage: Stage | None) -> tuple[Stage, Task]:
    for marked in grade_current(course, workspace, stage, quick=True).counted:
        if marked.next_task:
            stage = course.stage(marked.id)
            return stage, stage.task(marked.next_task.id)
    example = (stage or course.stages[0]).tasks[0].id
    raise OopdeckError(f"Every task passes. To practise one, name it: oopdeck puzzle {example}")


def _solve(grader: Grading, code: Path, puzzle: Puzzle, part: Part) -> list[Placed] | None:
    """None if the student stops."""
    given_away = 0
    while (reply := read_reply("Your order: ")) is not None and reply.lower() not in WAYS_TO_STOP:
        if reply == "?":
            ends = [n for n, line in enumerate(part.solution, start=1) if line not in part.kept]
            given_away = next((end for end in ends if end > given_away), len(part.solution))
            print(f"One right order begins: {report.typed(part.solution[:given_away])}")
        elif (arrangement := read_arrangement(reply, len(part.pieces))) is None:
            print(f"I could not read that. {report.HOW_TO_ANSWER}")
        else:
            fault = what_is_wrong(grader, code, puzzle, part, arrangement)
            report.print_try(part.block(arrangement), fault)
            if not fault:
                return arrangement
    return None


def read_arrangement(reply: str, count: int) -> list[Placed] | None:
    """From such as "3 >1 2"."""
    if len(reply) > 500 or not re.fullmatch(r"[\d>,\s]*\d[,\s]*", reply):
        return None
    found = re.findall(r"([>\s]*)(\d+)", reply)
    placed = [Placed(int(number) - 1, marks.count(">")) for marks, number in found]
    return placed if all(0 <= each.piece < count for each in placed) else None
