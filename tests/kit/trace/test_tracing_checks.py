import pytest

from oopdeck.errors import OopdeckError
from oopdeck.trace.text import render
from oopdeck.workspace.trace import require_room_for_a_page, trace_of

from ..support import COURSE, edit, oopdeck


def trace_text(grader, code, name):
    result = grader.grade(code, [COURSE.stage(name)], quick=True)
    return render(trace_of(grader, code, result, COURSE.task(name)), width=200)


def test_only_the_case_that_fails_is_followed(grader, code):
    edit(code, "card.py", "+ 2", "+ 2 - (self.symbol == 'K')")
    text = trace_text(grader, code, "1")

    assert text.count(">>> ") == 1 and ">>> Card('♥', 'K').value" in text
    assert "returns 12" in text and "expected  13\ngot       12" in text


def test_an_earlier_stages_method_is_named_with_what_it_did_but_not_its_lines(grader, code):
    text = trace_text(grader, code, "3.2")
    assert "This check passes." in text

    edit(code, "snap.py", "        return card", "        return None")
    text = trace_text(grader, code, "3")
    assert "CardGame.deal_card, for this Snap" in text and "pop(0)" not in text
    assert "self._deck_of_cards: [<Card ♥ K>, <Card ♣ 2>, <Card ♥ 3>] → [<Card ♣ 2>," in text


def test_of_an_exploring_check_only_the_shortest_sequence_is_followed(grader, code):
    edit(code, "fighters.py", "self._has_revived = True", "self._has_revived = not attack.lethal")
    text = trace_text(grader, code, "7")

    assert text.count("HarryPotter.__init__") == 1
    assert text.count(">>> character.defend(") == 2 and "explore" not in text


def test_the_repeated_call_in_which_the_fault_happens_is_shown(grader, code):
    slip = "self._face_up_pile = [card]"
    edit(code, "snap.py", "self._face_up_pile.append(card)", slip)
    text = trace_text(grader, code, "3")

    assert text.count(slip) == text.count("Snap.take_turn") == 2


def test_an_endless_loop_gives_a_short_trace(grader, code):
    edit(code, "dealing.py", "random.shuffle(self._deck_of_cards)", "while self.name: self.n = 1")
    text = trace_text(grader, code, "2")

    assert "while self.name" in text and "endless loop" in text
    assert len(text.split("\n")) < 60 and "__step" not in text


def test_with_no_failure_it_says_what_to_do(grader, code, workspace):
    with pytest.raises(OopdeckError, match=r"oopdeck trace 6\.1"):
        trace_text(grader, code, "6")
    with pytest.raises(OopdeckError, match=r"Still to do: Task 6\.1"):
        trace_text(grader, workspace / "stages", "6")


def test_the_command_writes_a_page_over_nothing_but_an_earlier_one(solved_workspace):
    edit(solved_workspace / "stages", "card_game.py", "= list(cards)", "= cards")

    assert "the same object as" in oopdeck("trace", cwd=solved_workspace).stdout
    assert oopdeck("trace", "1.5", "--html", "t.html", cwd=solved_workspace).returncode == 0
    require_room_for_a_page(solved_workspace / "t.html")
    with pytest.raises(OopdeckError, match="is not a trace"):
        require_room_for_a_page(solved_workspace / "stages/s1_deck/card.py")
