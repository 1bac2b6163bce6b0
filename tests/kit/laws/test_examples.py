"""Small edits to the reference that were once marked against a law, each with its right mark."""

import pytest

from ..grading.reading import failing_tasks
from ..support import COURSE, copy_reference, edit, student_file
from .cases import Marks

NO_PARENT = "snap.py", '        super().__init__("Snap", cards)\n', ""
NO_CARDS = "timed_snap.py", "first, second, cards)", "first, second)"
NO_CLOCK = "timed_snap.py", "self._clock = clock", "self._clock = time.monotonic"
NO_ROLLER = "character.py", "RandomRoller() if roller is None else roller", "RandomRoller()"
NOT_ABSTRACT = "character.py", "    @abstractmethod\n", ""
NO_RETURN = "snap.py", "        return card\n", ""
TWO_CARDS = [
    ("snap.py", "self._face_up_pile: list[Card] = []", "self._last = self._before = None"),
    ("snap.py", "self._face_up_pile.append(card)", "self._before, self._last = self._last, card"),
    ("snap.py", "len(self._face_up_pile) < 2", "self._before == None"),
    ("snap.py", "self._face_up_pile[-1]", "self._last"),
    ("snap.py", "self._face_up_pile[-2]", "self._before"),
]
INPUT = "snap.py", "self.console.ask(self.turn_prompt())", "input(self.turn_prompt())"
MARKERS = "".join(f'# raise NotImplementedError("{t.marker}")\n' for t in COURSE.stage("1").tasks)


def having(code, edits):
    for name, old, new in edits:
        file = student_file(code, name)
        text = file.read_text(encoding="utf-8")
        assert old in text
        file.write_text(text.replace(old, new), encoding="utf-8")
    return code


def lost(grader, code, stage, *edits):
    result = grader.grade(having(code, edits), [COURSE.stage(stage)], quick=True)
    assert not result.needs_review
    return " ".join(failing_tasks(result))


@pytest.mark.parametrize("name", ["seen", "_seen", "__seen", "_face_up_pile"])
def test_an_attributes_name_changes_nothing(grader, code, name):
    assert lost(grader, code, "3", NO_PARENT, ("snap.py", "_face_up_pile", name)) == "3.1"


@pytest.mark.parametrize(
    ("stage", "edits", "tasks"),
    [
        ("1", [("card.py", "self._symbol =", "self._symbl ="), ("card.py", "class C", MARKERS + "class C")], "1.1"),
        ("3", [*TWO_CARDS, INPUT], "3.2"),
        ("3", [*TWO_CARDS, ("snap.py", "def __init__", "def __int__")], "3.1"),
        ("8", [("tournament.py", "self._first = ", "self.first = ")], "8.4"),
        ("5", [("timer.py", "self._clock = ", "self.clock = ")], "5.1"),
        ("9", [("hand.py", "self._cards = ", "self.cards = ")], "9.4"),
        ("4", [("player.py", "return self.name", 'return f"{self.name} {self.wins}"'), ("player.py", "return self._wins", "return _wins")], "4.2"),
    ],
)  # fmt: skip
def test_one_slip_costs_one_task(grader, code, stage, edits, tasks):
    assert lost(grader, code, stage, *edits) == tasks


@pytest.mark.parametrize(
    ("stage", "edits", "tasks"),
    [
        ("4", [("two_player_snap.py", "self.winner: Player | None = None", "pass"), ("two_player_snap.py", "{self.current_player.name}, ", "")], "4.3 4.4"),
        ("4", [("player.py", "self._wins = 0", "pass"), ("player.py", "return self.name", "return 'x'")], "4.1 4.2"),
        ("3", [("snap.py", "self._face_up_pile.append(card)", "pass"), NO_RETURN], "3.2 3.3"),
        ("5", [NO_CLOCK], "5.4"),
        ("5", [("timer.py", "clock() + seconds", "0"), ("timed_snap.py", 'reply.strip().lower() == "snap"', '"snap" in reply.lower()')], "5.1 5.4"),
        ("3", [NO_PARENT, NO_RETURN, ("snap.py", "< 2", "< 1"), ("snap.py", "pile[-2]", "pile[len(self._face_up_pile) - 2]")], "3.1 3.2 3.3"),
        ("1", [("card.py", "+ 2", "+ 1"), ("card.py", "def __str__", "def text"), ("card.py", "def __repr__", "def code")], "1.2 1.3"),
        ("5", [NO_CLOCK, NO_CARDS], "5.3 5.4"),
        ("7", [NO_ROLLER], "7.3"),
        ("7", [NO_ROLLER, NOT_ABSTRACT], "7.2 7.3"),
    ],
)  # fmt: skip
def test_a_stand_in_never_supplies_a_tasks_own_state(grader, code, stage, edits, tasks):
    assert lost(grader, code, stage, *edits) == tasks


@pytest.mark.parametrize(
    ("stage", "file", "line", "tasks"),
    [
        ("7", "dice.py", "from given.roller import Roller", "7.1"),
        ("7", "character.py", "from dice import Dice", "7.2"),
        ("7", "character.py", "import colorama", "7.2"),
        ("5", "timer.py", "import Time", "5.1"),
        ("7", "character.py", "def (", "7.2 7.3"),
    ],
)
def test_a_bad_import_is_one_slip(grader, code, stage, file, line, tasks):
    renames = [(name, "._strength", ".hp") for name in ("character.py", "fighters.py")]
    assert lost(grader, code, stage, (file, "\nclass ", f"\n{line}\nclass "), *renames) == tasks


def test_finishing_an_earlier_stage_takes_nothing_from_a_later_one(grader, code):
    having(code, [*TWO_CARDS, ("card.py", "not isinstance(other, Card)", "False")])
    first, third = grader.grade(code, COURSE.select(["1", "3"])).stages
    assert (first.passed, third.passed, third.foundation) == (True, True, "reference")
    assert "AttributeError" in third.advice[0].message


def test_a_slow_task_is_tried_again_with_all_its_time(grader, code):
    slow = "self.sort_deck_in_number_order(); [0 for _ in range(30_000)]; self._deck_of_cards.sort(key=lambda card: (S"
    edits = [("dealing.py", "card: card.value)", "card: card.valeu)")]
    edits += [("dealing.py", "self._deck_of_cards.sort(key=lambda card: (S", slow)]
    assert lost(grader, code, "2", *edits) == "2.2"


def test_runaways_in_one_stage_cost_another_nothing(grader, code):
    for function in ("parse_card", "is_blackjack", "large_hand"):
        edit(code, "strategy.py", "", f"def {function}(*_):\n    while True:\n        pass")
    slow = (
        "[0 for _ in range(6_000_000)] if not hasattr(Menu, 'was_slow') else 0; Menu.was_slow = 1"
    )
    having(code, [("menu.py", "self._roster = roster", f"self._roster = roster; {slow}")])
    assert grader.grade(code, COURSE.select(["6", "7"]), quick=True).stages[1].passed


@pytest.mark.parametrize(
    ("stage", "first", "second"),
    [
        ("1", ("card.py", "_suit = suit\n        self._symbol = symbol", "_suit = symbol\n        self._symbol = suit"), ("card_game.py", "if cards is None", "if not cards")),
        ("3", NO_PARENT, ("snap.py", 'self.console.show("The cards ran out with no snap.")', "pass")),
    ],
)  # fmt: skip
def test_under_credit_for_checks_two_slips_cost_their_sum(grader, code, stage, first, second):
    def loss(*edits):
        folder = having(copy_reference(code), edits)
        result = grader.grade(folder, [COURSE.stage(stage)], quick=True)
        return Marks(result.stages).loss("checks")

    assert loss(first, second) == loss(first) + loss(second) > loss(first) > 0
