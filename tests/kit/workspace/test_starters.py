"""Files that a stage supplies as they are, and the warm-up that is made of them."""

import shutil
from dataclasses import replace

import pytest

from oopdeck.course.skeleton import RUN_LINE, render, unstarted_tasks
from oopdeck.errors import OopdeckError
from oopdeck.reports.course_map import print_status

from ..support import COURSE, edit
from .tools import append, read, solve

WARMUP = COURSE.stage("0")


@pytest.fixture
def dealing(tmp_path):
    """Stage 2, in a second folder."""
    stage = replace(COURSE.stage("2"), home=tmp_path)
    shutil.copytree(COURSE.stage("2").solution, stage.solution)
    return stage


@pytest.mark.parametrize("text", ["", "x = 1\n"])
def test_a_starter_is_given_as_it_is_and_is_unstarted_until_its_code_changes(dealing, text):
    (dealing.solution / "dealing.starter").write_text(text, encoding="utf-8")
    assert render(COURSE, dealing) == {"dealing.py": text}
    unstarted = unstarted_tasks(dealing, {"dealing.py": f"{text}# a note\n"})
    assert unstarted == {task.id: "dealing.py" for task in dealing.tasks}
    assert unstarted_tasks(dealing, {"dealing.py": f"{text}y = 2\n"}) == {}


def test_a_starter_may_name_another_file_and_is_made_runnable(dealing):
    (dealing.solution / "dealing.starter").write_text("old.py\n", encoding="utf-8")
    with pytest.raises(OopdeckError, match="there is no old.py"):
        render(COURSE, dealing)
    (dealing.solution / "old.py").write_text("from . import play\n", encoding="utf-8")
    assert render(COURSE, dealing)["dealing.py"].startswith(RUN_LINE)


def test_a_skeleton_has_no_repr_to_stand_in_for_the_students_str():
    assert "__repr__" not in render(COURSE, COURSE.stage("1"))["card.py"]


def test_only_the_exercise_that_was_changed_is_begun(workspace, grader):
    append(workspace / "stages/s0_warmup/ex05_self.py", "x = 1\n")
    tasks = grader.grade(workspace, [WARMUP]).stages[0].tasks
    assert [task.id for task in tasks if task.status != "todo"] == ["0.5"]


def test_no_starter_passes_as_it_is(workspace, grader):
    for name in WARMUP.files:
        append(workspace / "stages/s0_warmup" / name, "x = 1\n")
    assert grader.grade(workspace, [WARMUP]).score == 0


@pytest.mark.parametrize(
    ("name", "right", "wrong", "shown"),
    [
        ("ex06_two_names.py", "length = 4", "length = 2", "the same object as shelf"),
        ("ex11_class_attribute.py", "toys = 3", "toys = 1", "Dog.tricks"),
        ("ex13_which_method.py", 'sound = "Hoot"', 'sound = "Tweet"', "Rabbit.food"),
    ],
)
def test_a_wrong_prediction_gets_the_trace_of_another_example(
    code, grader, name, right, wrong, shown
):
    edit(code, name, right, wrong)
    (failed,) = [c for c in grader.grade(code, [WARMUP]).stages[0].checks if c.status != "passed"]
    assert shown in " ".join(failed.message.split()) and not failed.diagnosis
    assert f"returns {right.split()[-1]}".replace('"', "'") not in failed.message
    last_line = len(read(code / WARMUP.id / name).splitlines())
    assert failed.where == f"{WARMUP.id}/{name}:{last_line}"


@pytest.mark.parametrize("value", ["two_names()", "0\npredicted_length += two_names()"])
def test_a_prediction_that_python_works_out_does_not_count(code, grader, value):
    edit(code, "ex06_two_names.py", "length = 4", f"length = {value}")
    (failed,) = [c for c in grader.grade(code, [WARMUP]).stages[0].checks if c.status != "passed"]
    assert "not a prediction" in failed.message


def test_the_warm_up_is_offered_until_another_stage_is_begun(workspace, grader, capsys):
    def status():
        print_status(COURSE, grader.grade(workspace, label=str(workspace / "stages")), ())
        return capsys.readouterr().out

    assert "To skip it" in read(workspace / "README.md")
    assert "Next: task 0.1" in (fresh := status()) and "To skip it" in fresh
    append(workspace / "stages/s0_warmup/ex01_class.py", "class Ball: pass\n")
    assert "Next: task 0.2" in status()
    solve(workspace, 6)
    assert "Next: task 1.1" in (later := status()) and "10/100" in later
