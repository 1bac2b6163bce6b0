"""Choosing fighters, battle after battle."""

import run_button  # lets you run this file by itself

from collections.abc import Callable, Sequence

from ..given.console import Console
from ..given.roller import Roller
from .battle import Battle
from .character import Character
from .fighters import ROSTER

# A fighter's class: call it with a roller to make a fighter.
Kind = Callable[[Roller | None], Character]


class Menu:
    """Lets two players pick from any roster of fighter classes."""

    def __init__(
        self, console: Console, roster: Sequence[Kind] = ROSTER, roller: Roller | None = None
    ) -> None:
        """Keep the console, the roster and the roller."""
        self._console = console
        self._roster = roster
        self._roller = roller

    def run(self) -> None:
        """Ask 1 to play or 2 to quit, again and again.

        To play: list the roster from 1, ask each player for a number, make two new fighters,
        show both descriptions, run the battle, and ask once for Enter.
        Ignore spaces around a reply. A wrong one gets a message and the same question again.
        """
        while self._ask_number("1 to play, 2 to quit:", highest=2) == 1:
            self._show_roster()
            first = self._pick_fighter("Player 1")
            second = self._pick_fighter("Player 2")
            self._console.show(f"\n{first.describe()}\n{second.describe()}")
            Battle(first, second, self._console).play()
            self._console.ask("Press Enter to go on.")

    def _show_roster(self) -> None:
        lines = []
        for number, kind in enumerate(self._roster, start=1):
            fighter = kind(self._roller)
            lines.append(
                f"  {number}. {fighter.name:<13} attack {fighter.attack_dice!s:<5} defense "
                f"{fighter.defense_dice}  armor {fighter.armor}  strength {fighter.strength}"
            )
        self._console.show("\n".join(lines))

    def _pick_fighter(self, player: str) -> Character:
        number = self._ask_number(f"{player}, choose a fighter:", highest=len(self._roster))
        return self._roster[number - 1](self._roller)

    def _ask_number(self, prompt: str, highest: int) -> int:
        choices = [str(number) for number in range(1, highest + 1)]
        while True:
            reply = self._console.ask(prompt).strip()
            if reply in choices:
                return int(reply)
            self._console.show(f"Please type a number from 1 to {highest}.")
