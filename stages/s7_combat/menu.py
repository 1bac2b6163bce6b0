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
        raise NotImplementedError("Task 7.9: The menu")

    def run(self) -> None:
        """Ask 1 to play or 2 to quit, again and again.

        To play: list the roster from 1, ask each player for a number, make two new fighters,
        show both descriptions, run the battle, and ask once for Enter.
        Ignore spaces around a reply. A wrong one gets a message and the same question again.
        """
        raise NotImplementedError("Task 7.9: The menu")
