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
        if not first or not second:
            raise ValueError("each line-up needs a fighter")
        self._first = list(first)
        self._second = list(second)
        self._pile: list[Character] = []
        self._console = console

    @property
    def line_ups(self) -> tuple[list[Character], list[Character]]:
        """Two new lists of those still in, front fighter first. Read-only."""
        return list(self._first), list(self._second)

    @property
    def defeated(self) -> list[Character]:
        """A new list of those who are out, last defeated first. Read-only."""
        return list(reversed(self._pile))

    def duel(self) -> Character | None:
        """Let the front fighters fight the rounds of a Battle, and return the winner.

        The winner goes to the back of its line-up, and the loser on the pile. If both stand after
        MOST_ROUNDS rounds, both go on the pile, Player 1's first, and None is returned.
        """
        first, second = self._first.pop(0), self._second.pop(0)
        self._console.show(f"\n{first.name} meets {second.name}.")
        battle = Battle(first, second, self._console)
        for _ in range(MOST_ROUNDS):
            battle.play_round()
            if not second.is_alive:
                return self._settle(first, self._first, loser=second)
            if not first.is_alive:
                return self._settle(second, self._second, loser=first)
        self._pile += [first, second]
        self._console.show("Neither can beat the other, so both are out.")
        return None

    def play(self) -> int | None:
        """Duel until a line-up is empty. Return 1 or 2 for the player who won, or None.

        Then show the defeated, last defeated first, and "Player 1", "Player 2" or "draw".
        """
        while self._first and self._second:
            self.duel()
        names = ", ".join(fighter.name for fighter in self.defeated)
        self._console.show(f"\nDefeated, the last first: {names}")
        if not self._first and not self._second:
            self._console.show("The tournament is a draw.")
            return None
        winner = 1 if self._first else 2
        self._console.show(f"Player {winner} wins the tournament!")
        return winner

    def _settle(self, winner: Character, line_up: list[Character], loser: Character) -> Character:
        line_up.append(winner)
        self._pile.append(loser)
        self._console.show(f"{winner.name} wins the duel, and goes to the back of the line.")
        return winner
