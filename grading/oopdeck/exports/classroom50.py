"""The Classroom 50 autograder: its two files, and what runs inside them."""

from pathlib import Path

from ..classroom.marks import Marks
from ..course import Course
from .bundle import grader_files, script, write_files, zipped
from .hosted import grade_hosted


def export(course: Course, marks: Marks, out: Path, replace: bool = False) -> None:
    """The service publishes its bundle, so that never holds a private check."""
    files = {
        out / "autograder.py": script("autograder.py"),
        out / "grader.zip": zipped(grader_files(course.public(), marks)),
    }
    write_files(files, replace)


def run(bundle: Path, checkout: Path) -> tuple[list[dict[str, object]], str]:
    """The tests for result.json, and the Markdown that the student reads on their release."""
    grade = grade_hosted(bundle, checkout, whole_numbers=True)
    tests: list[dict[str, object]] = []
    page = [f"## {grade.score}/{grade.max_score}", _verbatim(grade.text)]
    for task in grade.tasks:
        name = f"{task.id} {task.name}"
        tests.append(
            {
                "test-name": name,
                "passed": task.passed,
                "score": task.score,
                "max-score": task.max_score,
                "output": task.text,
            }
        )
        if not task.passed:
            page += [f"### {name}: {task.score}/{task.max_score}", _verbatim(task.text)]
    return tests, "\n\n".join(page) + "\n"


def _verbatim(text: str) -> str:
    """An indented block, which no text can close. It is cut, since a release's page is limited."""
    return "\n".join(f"    {line}" for line in text[:2000].splitlines())
