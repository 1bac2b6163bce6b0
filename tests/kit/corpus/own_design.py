"""Mistakes and correct designs in stage 11. The designs are whole files, in free_designs/."""

from pathlib import Path

from .program import Program, Swap, mistake
from .whole_files import Rewrite

R, L = "race.py", "last_card.py"
STYLES = ["generators", "frozen_values", "one_big_class", "composite", "tables"]


def written(name):
    return (Path(__file__).parent / "free_designs" / f"{name}.py").read_text(encoding="utf-8")


DESIGNS = [
    Program(style, Rewrite(R, written(f"race_{style}")), Rewrite(L, written(f"last_card_{style}")))
    for style in STYLES
]

MISTAKES = [
    mistake(
        "round kept on the class",
        "state-on-the-class",
        Swap(R, "self._round = 0", "Race._round = 0"),
        Swap(R, "self._round += 1", "Race._round += 1"),
    ),
    mistake(
        "one hare for all lanes",
        "one-animal-for-every-lane",
        Swap(
            R,
            "[make_animal(name) for name in",
            "[made.setdefault(name, make_animal(name)) for name in",
        ),
        Swap(R, "team: str, console: Console)", "team: str, console: Console, made)"),
        Swap(
            R,
            "self._lanes = [Lane(number, team, console)",
            "made = {}\n        self._lanes = [Lane(number, team, console, made)",
        ),
    ),
    mistake(
        "relay starts again",
        "second-animal-starts-from-zero",
        Swap(
            R, 'self._say("takes over.")', 'self._say("takes over.")\n            self._square = 0'
        ),
    ),
    mistake("handover past halfway", None, Swap(R, ">= HALFWAY", "> HALFWAY")),
    mistake(
        "winner hands over",
        None,
        Swap(R, "elif self._square >= HALFWAY", "if self._square >= HALFWAY"),
    ),
    mistake(
        "five cards at a time",
        "loops-swapped",
        Swap(
            L,
            "for _ in range(hand_size):\n            for seat in self.seats:",
            "for seat in self.seats:\n            for _ in range(hand_size):",
        ),
    ),
    mistake(
        "passes add up",
        "passes-are-never-forgotten",
        Swap(L, "self._top = card\n        self._passes = 0", "self._top = card"),
    ),
    mistake(
        "hands by name",
        "hands-are-kept-by-name",
        Swap(
            L,
            "self.seats = [Seat(player) for player in players]",
            "named = {p.name: Seat(p) for p in players}\n        self.seats = [named[p.name] for p in players]",
        ),
    ),
    mistake(
        "any card in the hand is played",
        None,
        Swap(L, "if card in allowed", "if card in seat.hand"),
    ),
    mistake("ace is 11", None, Swap(L, '"A": 1}', '"A": 11}')),
    mistake("deck not copied", "list-not-copied", Swap(L, "list(deck)", "deck")),
    mistake(
        "hand on the player",
        "state-on-the-callers-player",
        Swap(L, "self.hand: list[str] = []", "self.hand = player.hand = []"),
    ),
    mistake("real hand given", "list-not-copied", Swap(L, "list(seat.hand)", "seat.hand")),
    mistake("real allowed given", "list-not-copied", Swap(L, "list(allowed)", "allowed")),
    mistake(
        "stock on the class",
        "state-on-the-class",
        Swap(L, "self._stock = list(deck)", "Table._stock = list(deck)"),
    ),
    mistake(
        "direction on the class",
        None,
        Swap(L, "self._direction = 1", "Table._direction = 1"),
        Swap(L, "self._direction = -self", "Table._direction = -self"),
    ),
    mistake("last card acts", None, Swap(L, "if seat.hand:\n", "if True:\n")),
    mistake("queen only goes back", None, Swap(L, "= -self._direction", "= -1")),
    mistake("variant's points unused", None, Swap(L, "self._variant.points", "Standard().points")),
]
