"""Code that Python reads in another way than its writer does, and words that must stay true."""

import pytest

from ..support import edit
from .test_what_is_shown import first_failure, line_shown


@pytest.mark.parametrize(
    ("stage", "name", "old", "new", "words"),
    [
        (
            "4",
            "two_player_snap.py",
            "self._turns_taken % 2]",
            "self._turns_taken]\n        self._turns_taken = self._turns_taken + 1 % 2 - 1",
            "Put brackets around `self._turns_taken + 1`",
        ),
        (
            "2",
            "dealing.py",
            "lambda card: card.value",
            "lambda a, b: a.value - b.value",
            "one item",
        ),
        ("6", "strategy.py", "not is_blackjack:", "not is_blackjack(card1, card2):", "parameter"),
    ],
)
def test_the_misreading_is_named(grader, code, stage, name, old, new, words):
    edit(code, name, old, new)
    check = first_failure(grader, code, stage)
    assert words in check.diagnosis and "as an argument" not in check.diagnosis
    assert new.split("\n")[-1].strip() in line_shown(code, check)


def test_a_child_cannot_set_its_parents_private_name(grader, code):
    for name in ("character.py", "fighters.py"):
        file = code / "s7_combat" / name
        text = file.read_text(encoding="utf-8").replace("self._strength", "self.__strength")
        file.write_text(text, encoding="utf-8")
    check = first_failure(grader, code, "7")
    assert "two underscores" in check.diagnosis
    assert line_shown(code, check) == "self.__strength = 20"


def test_a_wrong_position_is_not_taken_for_too_few_cards(grader, code):
    edit(code, "snap.py", "[-1].symbol", "[2].symbol")
    assert "not been turned" not in first_failure(grader, code, "3").diagnosis
