"""The Gradescope autograder: its zip, and what runs inside it."""

import json
import time
from pathlib import Path

from ..classroom.marks import Marks
from ..classroom.output.folder import write_atomically
from ..course import Course
from ..reports.points import rounded
from .bundle import grader_files, script, write_files, zipped
from .hosted import grade_hosted


def export(course: Course, marks: Marks, out: Path, replace: bool = False) -> None:
    scripts = {name: script(name) for name in ("setup.sh", "run_autograder")}
    write_files({out: zipped(scripts | grader_files(course, marks))}, replace)


def run(root: Path) -> None:
    """If this fails, the result that `run_autograder` wrote first says so."""
    started = time.monotonic()
    grade = grade_hosted(root / "source", root / "submission")
    tests = [
        {
            "number": task.id,
            "name": task.name,
            "score": rounded(task.score),
            "max_score": task.max_score,
            "status": "passed" if task.passed else "failed",
            "output": task.text,
        }
        for task in grade.tasks
    ]
    results = {
        "score": grade.score,
        "execution_time": round(time.monotonic() - started, 2),
        "output": grade.text,
        "output_format": "text",  # or a repr in angle brackets is taken for HTML
        "test_output_format": "text",
        "test_name_format": "text",
        "tests": tests,
    }
    write_atomically(root / "results" / "results.json", json.dumps(results).encode("ascii"))
