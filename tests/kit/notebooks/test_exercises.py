"""Each lesson's exercise, held to its corpus of right and wrong answers."""

import ast
import linecache
import re
from functools import cache
from itertools import count
from types import SimpleNamespace

import pytest
from solutions.given import console, fakes

from oopdeck import limits
from oopdeck.notebook import check_exercise, output

from .answers import ANSWERS
from .running import LESSONS, read, tagged

RUNS = count()
CASES = [(lesson, answer) for lesson, answers in ANSWERS.items() for answer in answers]
lesson_called = cache(read)


def run_cell(text, names, only=ast.stmt):
    filename = f"<cell {next(RUNS)}>"
    linecache.cache[filename] = len(text), None, text.splitlines(keepends=True), filename
    statements = [node for node in ast.parse(text).body if isinstance(node, only)]
    exec(compile(ast.Module(statements, []), filename, "exec"), names)


def definitions_before_the_exercise(lesson):
    given = SimpleNamespace(**vars(console) | vars(fakes))
    names = {"__name__": "__main__", "given": given, "check_exercise": check_exercise}
    for cell in lesson.cells[: lesson.cells.index(tagged(lesson, "exercise")[0])]:
        if cell.cell_type == "code" and "stage" not in cell.source:
            run_cell(
                cell.source,
                names,
                only=ast.ClassDef | ast.FunctionDef | ast.Import | ast.ImportFrom,
            )
    return names


def said_of(name, edits, monkeypatch):
    lesson, shown = lesson_called(name), []
    text = re.search(r"```python\n(.*)```", tagged(lesson, "answer")[0].source, re.DOTALL)[1]
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    monkeypatch.setattr(limits, "CPU_SECONDS", 0.2)
    names = definitions_before_the_exercise(lesson)
    run_cell(text, names)
    monkeypatch.setattr(output, "publish", lambda text, html: shown.append((text, html)))
    run_cell(tagged(lesson, "check")[0].source, names)
    assert not [name for name in names if name.startswith("__step")]
    return shown[0]


def test_every_lesson_has_right_and_wrong_answers():
    assert sorted(ANSWERS) == LESSONS
    assert all({a.says is None for a in answers} == {True, False} for answers in ANSWERS.values())


@pytest.mark.parametrize(("name", "answer"), CASES, ids=[f"{n[:2]} {a.name}" for n, a in CASES])
def test_an_answer_gets_its_verdict_and_its_cause(name, answer, monkeypatch):
    said, _ = said_of(name, answer.edits, monkeypatch)
    if answer.says is None:
        assert said == "✓ All correct."
        return
    verdict, transcript, diagnosis = said.split("\n\n", 2)
    assert verdict == "✗ Not yet."
    assert re.search(answer.says, diagnosis), said
    if answer.line:
        assert answer.line in re.findall(r"line \d+ of the cell with \w+: (.*)", transcript)[-1]
    assert not re.search("0x|__main__|<cell|__step", said)


def test_a_failure_tells_only_its_own_story_and_offers_the_trace(monkeypatch):
    edits = "self._dogs = dogs.copy()", "self._dogs = dogs"
    said, html = said_of("02_encapsulation.ipynb", edits, monkeypatch)
    assert re.findall(">>> (.*)", said)[0] == 'dogs = ["Rex"]'
    assert "the same object as" in html.partition("<details>")[2]
