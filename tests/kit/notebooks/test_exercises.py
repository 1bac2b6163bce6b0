"""Each lesson's exercise, held to its corpus of right and wrong answers."""

import ast
import difflib
import linecache
import re
from functools import cache
from itertools import count
from types import SimpleNamespace

import pytest
from solutions.given import console, fakes

from oopdeck import limits
from oopdeck.course.toml_file import read_toml
from oopdeck.notebook import check_exercise, exercises, output
from oopdeck.notebook.errors import CellError

from ..mutation.small_edits import mutants
from ..support import ROOT
from .answers import ANSWERS, HARMLESS_MUTANTS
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


def model_answer(name):
    source = tagged(lesson_called(name), "answer")[0].source
    return re.search(r"```python\n(.*)```", source, re.DOTALL)[1]


def checked(name, monkeypatch, *cells):
    """The text and the HTML under the check, after these cells."""
    lesson, shown = lesson_called(name), []
    monkeypatch.setattr(limits, "CPU_SECONDS", 0.2)
    names = definitions_before_the_exercise(lesson)
    for cell in cells:
        run_cell(cell, names)
    monkeypatch.setattr(output, "publish", lambda text, html: shown.append((text, html)))
    classes = {name: dict(vars(cls)) for name, cls in names.items() if isinstance(cls, type)}
    run_cell(tagged(lesson, "check")[0].source, names)
    assert not [name for name in names if name.startswith("__step")]
    assert classes == {name: dict(vars(names[name])) for name in classes}
    return shown[0]


def said_of(name, edits, monkeypatch):
    text = model_answer(name)
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return checked(name, monkeypatch, text)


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


@pytest.mark.parametrize("name", LESSONS)
def test_the_check_compares_with_the_answer_that_the_lesson_shows(name):
    model = re.search(r'model="(\w+)"', tagged(lesson_called(name), "check")[0].source)[1]
    table = read_toml(ROOT / "tests/graded/lessons" / f"{model}.toml")
    assert table.get("answer", str) == model_answer(name)


@pytest.mark.parametrize("name", LESSONS)
def test_every_mutant_of_the_answer_is_refused(name, monkeypatch):
    monkeypatch.setattr(exercises, "_explain", lambda *_: output.show_message("wrong", "bad"))
    original = ast.unparse(ast.parse(model_answer(name))).split("\n")
    survivors = []
    for mutant in mutants(model_answer(name)):
        if checked(name, monkeypatch, mutant)[0] != "wrong":
            lines = difflib.ndiff(original, mutant.split("\n"))
            survivors.append(next((line[1:].strip() for line in lines if line[0] == "+"), mutant))
    assert sorted(survivors) == sorted(HARMLESS_MUTANTS.get(name, []))


def test_a_new_bark_changes_what_is_right(monkeypatch):
    name, dog = "03_inheritance.ipynb", "class Dog(Pet):\n    def sound(self): return 'Ruff'"
    assert checked(name, monkeypatch, dog, model_answer(name))[0] == "✓ All correct."
    said, _ = checked(name, monkeypatch, dog, model_answer(name).replace(" and", "and"))
    assert "expected  'Sam says Ruff and works for Ada'" in said


def test_cells_that_ran_out_of_order_are_not_blamed_on_the_answer(monkeypatch):
    name = "06_polymorphism.ipynb"
    first, second = [c.source for c in lesson_called(name).cells if "class Fighter:" in c.source]
    answer = model_answer(name)
    for cells in [(answer, first), (answer, second), (first, answer)]:
        with pytest.raises(CellError, match="Run every cell above this one again"):
            checked(name, monkeypatch, *cells)


def test_the_notebooks_own_objects_are_left_alone(monkeypatch):
    name = "02_encapsulation.ipynb"
    said, _ = checked(name, monkeypatch, model_answer(name), "kennel = dogs = 'mine'")
    assert said == "✓ All correct."


def test_a_failure_tells_only_its_own_story_and_offers_the_trace(monkeypatch):
    edits = "self._dogs = dogs.copy()", "self._dogs = dogs"
    said, html = said_of("02_encapsulation.ipynb", edits, monkeypatch)
    assert re.findall(">>> (.*)", said)[0] == 'dogs = ["Rex"]'
    assert "the same object as" in html.partition("<details>")[2]
