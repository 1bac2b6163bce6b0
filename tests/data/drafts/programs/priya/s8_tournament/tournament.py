"""Two line-ups fight until one is empty."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from ..given.console import Console
from ..s7_combat.battle import Battle
from ..s7_combat.character import Character

MOST_ROUNDS = 100


class Tournament:
    def __init__(self, first, second, console):
        if first == [] or second == []:
            raise ValueError("Both players need fighters")
        self._teamOne = list(first)
        self._teamTwo = list(second)
        self._losers = []
        self._console = console

    @property
    def line_ups(self):
        return self._teamOne.copy(), self._teamTwo.copy()

    @property
    def defeated(self):
        return self._losers.copy()

    def duel(self):
        one = self._teamOne.pop(0)
        two = self._teamTwo.pop(0)
        battle = Battle(one, two, self._console)
        roundsDone = 0
        while one.is_alive and two.is_alive and roundsDone < MOST_ROUNDS:
            battle.play_round()
            roundsDone += 1
        if one.is_alive and two.is_alive:
            self._losers.insert(0, one)
            self._losers.insert(0, two)
            return None
        if one.is_alive:
            self._teamOne.append(one)
            self._losers.insert(0, two)
            return one
        self._teamTwo.append(two)
        self._losers.insert(0, one)
        return two

    def play(self):
        while len(self._teamOne) > 0 and len(self._teamTwo) > 0:
            self.duel()
        self._console.show("Out: " + ", ".join([loser.name for loser in self._losers]))
        if len(self._teamOne) > 0:
            self._console.show("Player 1 is the winner")
            return 1
        elif len(self._teamTwo) > 0:
            self._console.show("Player 2 is the winner")
            return 2
        self._console.show("It's a draw")
        return None
