"""A mistake costs once within a stage too, and nothing is given for work that is not there."""

import ast

import pytest

from oopdeck.course.skeleton import render

from ..support import COURSE, edit, student_file
from .reading import failing_tasks, grade


def carried(result):
    return {task.id: task.carried for task in result.stages[0].tasks if task.carried}


def rename_private_names(code):
    for name in COURSE.stage("7").files:
        file = student_file(code, name)
        text = file.read_text(encoding="utf-8")
        text = text.replace("self._strength", "self._hp").replace("self._roller", "self.roller")
        file.write_text(text, encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("character.py", "self.strength > 0", "self.strength >= 0"),
        ("dice.py", "range(self.count)", "range(1, self.count)"),
        ("character.py", "return Defense(roll, damage)", "print(roll)\n        print(damage)"),
        ("character.py", "        self.armor = armor\n", ""),
    ],
)
def test_one_slip_costs_one_task_whatever_the_private_names(grader, code, name, old, new):
    edit(code, name, old, new)
    rename_private_names(code)
    result = grader.grade(code, [COURSE.stage("7")], quick=True)
    (task,) = failing_tasks(result)
    assert set(carried(result).values()) == {task}


def test_a_task_with_a_mistake_of_its_own_is_not_carried(grader, code):
    edit(code, "dice.py", "range(self.count)", "range(1, self.count)")
    edit(code, "fighters.py", "self._strength = 20", "self._strength = 10")
    assert failing_tasks(grade(grader, code, "7")) == ["7.1", "7.7"]


def test_work_on_top_of_an_untouched_task_counts_and_that_task_is_not_started(grader, code):
    student_file(code, "dice.py").write_text(render(COURSE, COURSE.stage("7"))["dice.py"], "utf-8")
    result = grade(grader, code, "7")
    assert [task.status for task in result.stages[0].tasks] == ["todo"] + ["passed"] * 8


@pytest.mark.parametrize("stage", COURSE.required, ids=lambda stage: stage.id)
def test_stubs_earn_nothing(grader, code, stage):
    for name, text in render(COURSE, stage).items():
        tree = ast.parse(text)
        for function in (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)):
            function.body = [ast.Pass() if isinstance(n, ast.Raise) else n for n in function.body]
        student_file(code, name).write_text(ast.unparse(tree), encoding="utf-8")
    (marked,) = grader.grade(code, [stage], quick=True).stages
    assert [check.id for check in marked.checks if check.status == "passed"] == []


@pytest.mark.parametrize("stage", COURSE.stages, ids=lambda stage: stage.id)
def test_the_references_earlier_tasks_never_do_a_later_tasks_work(grader, code, stage):
    for name, text in render(COURSE, stage).items():
        student_file(code, name).write_text(f"{text}\nBEGUN = True\n", encoding="utf-8")
    assert carried(grader.grade(code, [stage])) == {}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("@dataclass(frozen=True, order=True)\n", ""),
        ("int\n    suit: Suit", "int\n    suit = Suit"),
    ],
)
def test_a_dataclass_is_put_right_for_the_methods_added_to_it(grader, code, old, new):
    edit(code, "playing_card.py", old, new)
    stage = [COURSE.stage("9")]
    assert list(failing_tasks(grader.grade(code, stage, quick=True))) == ["9.2"]
    edit(code, "playing_card.py", "self.value - 2", "self.value - 3")
    assert "9.3" in failing_tasks(grader.grade(code, stage, quick=True))
