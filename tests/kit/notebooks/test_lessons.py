"""The lessons themselves: each is run from top to bottom, and read as a git host shows it."""

import ast
import base64
import json
import re

import nbformat
import pytest

from oopdeck.course.skeleton import render

from ..support import COURSE
from .running import LESSONS, NOT_STORED, execute, read, tagged, tags, text_of

each_lesson = pytest.mark.parametrize("name", LESSONS)


def prose(lesson):
    return "\n".join(cell.source for cell in lesson.cells if cell.cell_type == "markdown")


def code_cells(lesson):
    return [cell for cell in lesson.cells if cell.cell_type == "code"]


def all_output(lesson):
    return "\n".join(map(text_of, lesson.cells))


def without_error_wording(text):
    """Each version of Python words its errors differently."""
    return re.sub(r"(✗ \w+Error).*", r"\1", text)


def test_the_rubrics_name_exactly_these_lessons():
    assert {name for stage in COURSE.stages for name in stage.notebooks} == set(LESSONS)


@each_lesson
def test_runs_on_an_untouched_workspace(name, workspace):
    lesson = execute(read(name), workspace)
    assert "Running on the reference" in all_output(lesson)
    assert "Running on your code" not in all_output(lesson)
    [check] = tagged(lesson, "check")
    assert re.match("○ Still to do|✗ Not yet", text_of(check))
    for stored, fresh in zip(code_cells(read(name)), code_cells(lesson), strict=True):
        expected = "" if tags(stored) & NOT_STORED else without_error_wording(text_of(fresh))
        assert without_error_wording(text_of(stored)) == expected, (
            "A stored output is out of date. Run: python -m tests.kit.notebooks.refresh"
        )


@pytest.mark.parametrize(
    "name", [*LESSONS[1::2], *(pytest.param(n, marks=pytest.mark.thorough) for n in LESSONS[::2])]
)
def test_runs_on_a_solved_workspace_with_its_exercise_answered(name, solved_workspace):
    lesson = read(name)
    [exercise], [answer] = tagged(lesson, "exercise"), tagged(lesson, "answer")
    exercise.source = re.search(r"```python\n(.*)```", answer.source, re.DOTALL)[1]
    execute(lesson, solved_workspace)
    assert "Running on your code" in all_output(lesson)
    assert "Running on the reference" not in all_output(lesson)
    assert text_of(tagged(lesson, "check")[0]) == "✓ All correct."


@each_lesson
def test_is_valid_and_has_every_part_of_a_lesson(name):
    lesson = read(name)
    nbformat.validate(lesson)
    assert re.match(r"# .+\n\n\*\*[^*]+\?\*\*", lesson.cells[0].source), "opens with a question"
    assert "## A mistake, and its repair" in prose(lesson)
    assert lesson.cells[-1].source.startswith("## Glossary")
    to_read = [cell for cell in code_cells(lesson) if "check" not in tags(cell)]
    assert max(cell.source.count("\n") for cell in to_read) < 26
    assert len(tagged(lesson, "predict")) >= 2


@each_lesson
def test_a_prediction_is_asked_for_before_its_cell_and_explained_after(name):
    cells = read(name).cells
    for before, cell, after in zip(cells, cells[1:], cells[2:], strict=False):
        assert ("**Predict.**" in before.source) == ("predict" in tags(cell)), cell.source
        assert "predict" not in tags(cell) or after.source.startswith("<details>")


@each_lesson
def test_links_to_its_stages_and_to_nothing_outside_the_course(name):
    links = set(re.findall(r"\]\(([^)]+)\)", prose(read(name))))
    pages = {f"../stages/{stage.id}/README.md": stage for stage in COURSE.stages}
    assert links <= {*pages, *LESSONS}
    assert links >= {page for page, stage in pages.items() if name in stage.notebooks}


@each_lesson
def test_gives_away_no_line_of_an_answer(name):
    answers, private_names = set(), set()
    for stage in COURSE.stages:
        for file, skeleton in render(COURSE, stage).items():
            text = (COURSE.solutions / stage.id / file).read_text(encoding="utf-8")
            answers |= {line.strip() for line in text.split("\n") if line not in skeleton}
            attributes = (n.attr for n in ast.walk(ast.parse(text)) if isinstance(n, ast.Attribute))
            private_names |= {n for n in attributes if n[0] == "_" and n not in skeleton}
    lesson = read(name)
    page = "\n".join(cell.source for cell in lesson.cells) + all_output(lesson)
    answers = {line for line in answers if not line.startswith(("from ", "import "))}
    assert not [line for line in answers if len(line) > 25 and line in page]
    assert not private_names & set(re.findall(r"\b_[a-z]\w+", all_output(lesson)))


@each_lesson
def test_every_stored_picture_has_a_text_alternative(name):
    for cell in code_cells(read(name)):
        for output in cell.outputs:
            data = output.get("data", {})
            assert not [kind for kind in data if kind.startswith("image/")]
            for picture in re.findall(r"<img [^>]+>", data.get("text/html", "")):
                assert re.search(r' alt="[^"]{8,}"', picture)
                assert base64.b64decode(re.search(r'src="data:[^,]+,([^"]+)"', picture)[1])
    assert not re.search(r"/tmp/|/home/|/Users/|\\Users", json.dumps(all_output(read(name))))
