"""Two line-ups fight until one is empty."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from ..given.console import Console
from ..s7_combat.battle import Battle
from ..s7_combat.character import Character

MOST_ROUNDS = 100


class Tournament:
    def __init__(self, first, second, console):
        if len(first) == 0 or len(second) == 0:
            raise ValueError("empty team")
        self._a = list(first)
        self._b = list(second)
        self._out = []
        self.console = console

    @property
    def line_ups(self):
        return (list(self._a), list(self._b))

    @property
    def defeated(self):
        return self._out[::-1]

    def duel(self):
        x = self._a.pop(0)
        y = self._b.pop(0)
        fight = Battle(x, y, self.console)
        for i in range(MOST_ROUNDS):
            fight.play_round()
            if not y.is_alive:
                self._a.append(x)
                self._out.append(y)
                return x
            if not x.is_alive:
                self._b.append(y)
                self._out.append(x)
                return y
        self._out += [x, y]
        return None

    def play(self):
        while self._a and self._b:
            self.duel()
        for f in self.defeated:
            self.console.show(f.name)
        if self._a:
            self.console.show("Player 1 wins")
            return 1
        if self._b:
            self.console.show("Player 2 wins")
            return 2
        self.console.show("It is a draw")
