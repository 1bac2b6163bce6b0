"""Two line-ups fight until one is empty."""

import run_button  # lets you run this file by itself

from ..given.console import Console
from ..s7_combat.battle import Battle
from ..s7_combat.character import Character

MOST_ROUNDS = 100


class Tournament:
    """`first` is Player 1's line-up and `second` is Player 2's. It shows, and never asks."""

    def __init__(self, first: list[Character], second: list[Character], console: Console) -> None:
        """Keep copies of the line-ups, front fighter first. Raise ValueError if one is empty."""
        raise NotImplementedError("Task 8.4: Line them up")

    @property
    def line_ups(self) -> tuple[list[Character], list[Character]]:
        """Two new lists of those still in, front fighter first. Read-only."""
        raise NotImplementedError("Task 8.4: Line them up")

    @property
    def defeated(self) -> list[Character]:
        """A new list of those who are out, last defeated first. Read-only."""
        raise NotImplementedError("Task 8.4: Line them up")

    def duel(self) -> Character | None:
        """Let the front fighters fight the rounds of a Battle, and return the winner.

        The winner goes to the back of its line-up, and the loser on the pile. If both stand after
        MOST_ROUNDS rounds, both go on the pile, Player 1's first, and None is returned.
        """
        raise NotImplementedError("Task 8.5: Fight a duel")

    def play(self) -> int | None:
        """Duel until a line-up is empty. Return 1 or 2 for the player who won, or None.

        Then show the defeated, last defeated first, and "Player 1", "Player 2" or "draw".
        """
        raise NotImplementedError("Task 8.6: Play it out")
