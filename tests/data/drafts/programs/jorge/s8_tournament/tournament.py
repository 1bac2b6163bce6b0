"""Two line-ups fight until one is empty."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from ..given.console import Console
from ..s7_combat.battle import Battle
from ..s7_combat.character import Character

MOST_ROUNDS = 100


class Tournament:
    def __init__(self, first, second, console):
        if not first or not second:
            raise ValueError("empty")
        self._q = [first[:], second[:]]
        self._dead = []
        self.io = console

    @property
    def line_ups(self):
        return (self._q[0][:], self._q[1][:])

    @property
    def defeated(self):
        return list(reversed(self._dead))

    def duel(self):
        pair = [self._q[0].pop(0), self._q[1].pop(0)]
        bt = Battle(pair[0], pair[1], self.io)
        for n in range(MOST_ROUNDS):
            bt.play_round()
            for side in (0, 1):
                if not pair[1 - side].is_alive:
                    self._q[side].append(pair[side])
                    self._dead.append(pair[1 - side])
                    return pair[side]
        self._dead.extend(pair)

    def play(self):
        while self._q[0] and self._q[1]:
            self.duel()
        for x in self.defeated:
            self.io.show("out: " + x.name)
        for side in (0, 1):
            if self._q[side]:
                self.io.show("Player %s wins" % (side + 1))
                return side + 1
        self.io.show("draw")
