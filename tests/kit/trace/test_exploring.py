import pytest

from ..corpus.rare_faults import MISTAKES, RARE
from ..support import COURSE, edit


@pytest.mark.parametrize("program", MISTAKES, ids=repr)
def test_a_rare_fault_costs_its_own_task_and_is_shown_in_few_lines(program, code, grader):
    (stage,) = grader.grade(program.apply(code), [program.stage], quick=True).stages

    (task,) = [task for task in stage.tasks if not task.score]
    assert program.title.startswith(f"{task.id}:")
    (failure,) = stage.failures(task)
    assert "any" in failure.id or "every" in failure.id
    assert 2 <= failure.message.count(">>> ") <= RARE[program.title][0]


def test_a_wrong_operation_of_an_earlier_task_fails_no_later_one(code, grader):
    edit(code, "dealing.py", ".pop(0)", ".pop()")
    (stage,) = grader.grade(code, [COURSE.stage("2")], quick=True).stages

    assert [task.id for task in stage.tasks if not task.score or task.carried] == ["2.1"]
