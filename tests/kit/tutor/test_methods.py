"""Faults in methods for which a likely edit or rule would give wrong advice, or none."""

import pytest

from oopdeck.submission import read_given, read_reference
from oopdeck.tutor.lint import lint_file

from ..support import COURSE, edit
from .test_what_is_shown import first_failure, line_shown

# The file, its edits, a part of the line that is blamed, and a part of what is said.
FAULTS = {
    "an empty deck decides who won": (
        "snap.py",
        {
            "    def play(self)": "    def play(self):\n        self.shuffle_deck()\n"
            "        won = False\n        while not won and self.get_deck():\n"
            "            self.take_turn()\n            won = self.is_snap()\n"
            "        if len(self.get_deck()) == 0:\n"
            "            self.console.show('No cards left')\n            return False\n"
            "        self.on_snap()\n        return True\n\n    def _unused(self)"
        },
        "== 0",
        "last card counts as a loss",
    ),
    "or for and, where a later line raises too": (
        "card.py",
        {
            "    def __init__(self, suit: str, symbol: str) -> None:\n": (
                "    def __init__(self, suit, symbol):\n"
                "        if not (suit in SUITS or symbol in SYMBOLS):\n"
                "            raise ValueError(suit)\n"
                "        self._suit, self._symbol = suit, symbol\n"
                "        SYMBOLS.index(symbol)\n\n"
                "    def _unused(self, suit, symbol):\n"
            )
        },
        "suit in SUITS or",
        "the wrong word",
    ),
    "an error is returned": (
        "dealing.py",
        {"raise EmptyDeckError(": "return EmptyDeckError("},
        "return EmptyDeckError",
        "only returns the EmptyDeckError",
    ),
    "a list is compared with 0": (
        "dealing.py",
        {"if not self._deck_of_cards": "if self._deck_of_cards == 0"},
        "== 0",
        "compares a list with a whole number",
    ),
    "an empty list is taken for None": (
        "dealing.py",
        {"if not self._deck_of_cards": "if self._deck_of_cards is None"},
        "is None",
        "an empty value is not None",
    ),
    "a key is called": (
        "dealing.py",
        {"key=lambda card: card.value": "key=(lambda card: card.value)()"},
        "key=",
        "with no brackets",
    ),
    "one item is returned for a list": (
        "card_game.py",
        {"return list(self._deck_of_cards)": "for c in self._deck_of_cards:\n            return c"},
        "return c",
        "get_deck must return a list",
    ),
    "the class is returned": (
        "hand.py",
        {"return cls(": "return cls\n        #"},
        "return cls",
        "the class Hand itself",
    ),
    "a missing step could hide in another call": (
        "snap.py",
        {"        self.shuffle_deck()\n": "        self._size = len(self.get_deck())\n"},
        "",
        "nothing calls `self.shuffle_deck`",
    ),
    "a step is taken in two methods": (
        "snap.py",
        {
            "    def is_snap(self)": "    def is_snap(self):\n        if self._is_snap():\n"
            "            self.on_snap()\n        return self._is_snap()\n\n    def _is_snap(self)"
        },
        "self.on_snap()",
        "not needed",
    ),
    "players are made again": (
        "two_player_snap.py",
        {"self.players =": "first = Player(first.name)\n        self.players ="},
        "first = Player(",
        "",
    ),
    "a coin is tossed once": (
        "fighters.py",
        {
            "if self._roller.roll(2) == 1:": "if self._is_lucky:",
            "strength=18, roller=roller)": "strength=18, roller=roller)\n"
            "        self._is_lucky = self._roller.roll(2) == 1",
        },
        "self._is_lucky = ",
        "runs only once here",
    ),
    "and for or, with a second fault": (
        "tournament.py",
        {"not first or not second": "len(first) == 0 and len(second) == 0", "list(first)": "first"},
        "len(first) == 0",
        "the wrong word",
    ),
    "the first two cards are compared": (
        "snap.py",
        {"[-1].symbol": "[0].symbol", "[-2].symbol": "[1].symbol"},
        "[0].symbol",
        "the wrong end",
    ),
    "one hare for all": (
        "race.py",
        {"self._is_asleep = roll == 6": "Hare._is_asleep = roll == 6"},
        "Hare._is_asleep",
        "assigns to the class",
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_the_line_and_the_words(grader, code, fault):
    name, edits, line, words = FAULTS[fault]
    for old, new in edits.items():
        edit(code, name, old, new)
    stage = next(stage for stage in COURSE.stages if name in stage.files)
    check = first_failure(grader, code, stage.id)
    assert check.misconception
    assert line in line_shown(code, check), check.diagnosis
    assert words in check.diagnosis


def test_a_constructor_is_not_blamed_for_a_methods_calculation(grader, code):
    (code / "s5_timed" / "timer.py").write_text(
        "import time\n\n\nclass Timer:\n"
        "    def __init__(self, seconds, clock=time.monotonic):\n"
        "        self.seconds = seconds\n        self.clock = clock\n"
        "        self.start = clock()\n\n"
        "    @property\n    def remaining(self):\n"
        "        return max(0, self.seconds - self.clock())\n\n"
        "    @property\n    def expired(self):\n"
        "        return self.clock() - self.start >= self.seconds\n",
        encoding="utf-8",
    )
    check = first_failure(grader, code, "s5_timed")
    assert line_shown(code, check).startswith("return max(")
    assert "leaves out `start`" in check.diagnosis


@pytest.mark.parametrize("stage", COURSE.stages[1:], ids=lambda stage: stage.id)
def test_lint_is_sure_of_no_flaw_in_the_reference(stage):
    """The warm-up has some on purpose."""
    given, sources = read_given(COURSE).values(), read_reference(COURSE, stage).values()
    found = [each for source in sources for each in lint_file(source, [*given, *sources])]
    assert [each.text for each in found if each.is_cause] == []
