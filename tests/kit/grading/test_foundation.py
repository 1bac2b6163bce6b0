"""A mistake costs once."""

from oopdeck.result import Result

from ..support import COURSE, copy_reference, edit
from .reading import failing, failing_tasks, grade


def test_the_reference_scores_100(any_grader):
    result = any_grader.grade(COURSE.solutions, COURSE.required)
    assert (result.score, result.max_score, result.passed) == (100, 100, True)
    assert not any(stage.advice or stage.foundation != "own" for stage in result.stages)


def test_a_skeleton_scores_nothing_and_is_all_to_do(grader, workspace):
    result = grader.grade(workspace)
    checks = [check for stage in result.stages for check in stage.checks]
    assert (result.score, result.max_score, result.problems) == (0, 100, ())
    assert {(check.status, check.diagnosis) for check in checks} == {("todo", None)}


def test_a_skeleton_on_finished_earlier_work_earns_nothing(grader, workspace, tmp_path):
    for stage in COURSE.stages:
        code = copy_reference(tmp_path / stage.id)
        for name in stage.files:
            (code / stage.id / name).write_bytes(
                (workspace / "stages" / stage.id / name).read_bytes()
            )
        assert grader.grade(code, [stage]).stages[0].is_untouched, stage.id


def test_bare_fighters_are_to_do_when_the_rest_is_written(grader, workspace, code):
    fighters = "s7_combat/fighters.py"
    (code / fighters).write_bytes((workspace / "stages" / fighters).read_bytes())
    result = grade(grader, code, "7")
    assert {check.status for check in failing(result)} == {"todo"}
    assert {"7.4", "7.5", "7.6", "7.7"} <= set(failing_tasks(result))


def test_a_later_stage_stands_on_the_reference_and_names_what_to_mend(grader, code):
    edit(code, "dealing.py", ".pop(0)", ".pop()")
    (stage,) = grade(grader, code, "5").stages
    assert (stage.score, stage.foundation) == (10, "reference")
    assert "task 2.1" in stage.mend


def test_a_later_stage_that_is_unharmed_stands_on_its_own(grader, code):
    edit(code, "dealing.py", "card: card.value)", "card: card.symbol)")
    assert grade(grader, code, "3").stages[0].foundation == "own"


def test_two_mistakes_each_cost_their_own_task(grader, code):
    edit(code, "dealing.py", ".pop(0)", ".pop()")
    edit(code, "snap.py", "        self.shuffle_deck()\n", "")
    assert failing_tasks(grader.grade(code)) == ["2.1", "3.4"]


def test_the_students_own_foundation_counts_when_it_is_the_better(grader, code):
    edit(code, "card.py", "{self.symbol}{self.suit}", "a card")
    edit(code, "card.py", "", "HEARTS = '♥'")
    edit(code, "dealing.py", "import Card\n", "import HEARTS, Card\n")
    (stage,) = grade(grader, code, "2").stages
    assert (stage.score, stage.foundation) == (14, "own")


def test_a_stage_gets_the_same_result_alone_and_among_all(grader, code):
    edit(code, "card.py", "return self._symbol", "return self._suit")
    edit(code, "two_player_snap.py", "        player.record_win()\n", "")
    together = grader.grade(code).stages
    assert [grader.grade(code, [stage]).stages[0] for stage in COURSE.stages] == list(together)


def test_a_result_survives_json(grader, code):
    edit(code, "dealing.py", ".pop(0)", ".pop()")
    edit(code, "snap.py", "", "exit()")
    result = grade(grader, code, "2", "3")
    assert Result.from_json(result.to_json()) == result
