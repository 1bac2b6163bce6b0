import pytest

from oopdeck.reports.hints import print_hints
from oopdeck.reports.progress import progress
from oopdeck.workspace.hint import take_hint
from oopdeck.workspace.trace import trace_of

from ..support import COURSE, edit, student_file


def first_failure(grader, code, stage, **options):
    (result,) = grader.grade(code, [COURSE.stage(stage)], **options).stages
    return result.failures(result.next_task)[0]


def line_shown(code, check):
    path, _, number = check.where.partition(":")
    return (code / path).read_text(encoding="utf-8").split("\n")[int(number) - 1].strip()


def test_the_wrong_cases_of_a_check_are_listed(grader, code):
    edit(code, "strategy.py", ">= 17", "> 17")
    check = first_failure(grader, code, "s6_blackjack")
    assert "wrong if  hand_score is 17 and dealer_score is 7 to 12, 21" in check.message


def test_wrong_cases_name_no_variable_of_the_check(grader, code):
    edit(code, "hand.py", "{text!r}", "{text}")
    check = first_failure(grader, code, "s9_hand")
    assert check.wrong_if == "you use '10S' or '' in place of 'KH 2C', too"


def test_the_helpers_in_a_transcript_are_explained(grader, code):
    edit(code, "dealing.py", ".pop(0)", ".pop()")
    check = first_failure(grader, code, "s2_dealing")
    assert "`cards(written)`: A new list of your Cards" in check.message
    assert "`face(card)`: The card as text: its symbol, then its suit." in check.message
    assert "`CardGame" not in check.message


@pytest.mark.parametrize(
    ("name", "stage", "old", "new"),
    [
        ("timed_snap.py", "s5_timed", "SECONDS_TO_SNAP = 2", "SECONDS_TO_SNAP = 3"),
        ("timed_snap.py", "s5_timed", "is first else first", "is second else first"),
        ("character.py", "s7_combat", "self.strength > 0", "self.strength >= 0"),
    ],
)
def test_the_place_is_the_faulty_constant_or_helper(grader, code, name, stage, old, new):
    edit(code, name, old, new)
    check = first_failure(grader, code, stage)
    assert new in line_shown(code, check)
    assert old not in check.diagnosis


def test_a_checks_lesson_is_not_attached_to_an_unrelated_slip(grader, code):
    edit(code, "snap.py", 'self.console.show("SNAP', 'self.console.log("SNAP')
    check = first_failure(grader, code, "s3_snap")
    assert "Inheritance" not in check.message
    assert "has no `log`" in check.diagnosis


def test_a_lesson_stays_with_the_misconception_that_it_is_about(grader, code):
    edit(code, "card_game.py", "return list(self._deck_of_cards)", "return self._deck_of_cards")
    assert "Encapsulation" in first_failure(grader, code, "s1_deck").message


def test_harmless_dead_code_is_not_blamed_for_a_fault_elsewhere(grader, code):
    edit(code, "strategy.py", "    return WIN", "    return WIN\n    return STAND")
    edit(code, "strategy.py", "dealer_score >= 10", "dealer_score >= 9")
    assert ">= 9" in line_shown(code, first_failure(grader, code, "s6_blackjack"))


def test_a_quick_grade_makes_no_search(grader, code):
    edit(code, "dice.py", "range(self.count)", "range(1, self.count)")
    assert first_failure(grader, code, "s7_combat").misconception == "wrong-range"
    assert first_failure(grader, code, "s7_combat", quick=True).misconception is None


def test_an_error_at_import_is_explained_too(grader, code):
    edit(code, "strategy.py", 'HIT = "H"', "HIT = H")
    (problem,) = grader.grade(code, [COURSE.stage("s6_blackjack")]).problems
    assert "put it in quotes" in problem.message
    assert student_file(code, "strategy.py").name in problem.where


def test_a_hint_is_for_the_task_whose_code_holds_the_cause(grader, solved_workspace, capsys):
    code = solved_workspace / "stages"
    edit(code, "character.py", "return self.strength > 0", "return self.strength >= 0")
    result = grader.grade(code, [COURSE.stage("s7_combat")])
    hints = take_hint(COURSE, solved_workspace, result)
    assert (result.stages[0].next_task.id, hints.task.id) == ("7.3", "7.2")
    print_hints(COURSE, hints, result)
    assert "self.strength >= 0" in capsys.readouterr().out


def test_a_trace_opens_at_the_line_that_is_blamed(grader, code):
    edit(code, "dice.py", "range(self.count)", "range(1, self.count)")
    trace = trace_of(grader, code, grader.grade(code, [COURSE.stage("s7_combat")]))
    step = trace["steps"][trace["start"]]
    assert "range(1, self.count)" in trace["files"][step["file"]].split("\n")[step["line"] - 1]


def test_fixing_one_fault_of_two_is_called_progress(grader, code):
    def graded():
        return grader.grade(code, [COURSE.stage("s6_blackjack")], quick=True)

    edit(code, "strategy.py", "<= 11", "< 11")
    one_fault = graded()
    edit(code, "strategy.py", ">= 17", "> 17")
    two_faults = graded()
    assert progress(two_faults, one_fault).startswith("That helped: task 6.4 now passes")
    assert progress(one_fault, two_faults) == progress(one_fault, one_fault) == ""
