"""A fight between any two characters."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from ..given.console import Console
from .character import Character


class Battle:
    def __init__(self, first, second, console):
        self.p1 = first
        self.p2 = second
        self.console = console

    def hit(self, x, y):
        a = x.attack()
        d = y.defend(a)
        self.console.show(f"{x.name} rolls {a.roll}, {y.name} rolls {d.roll}, armor {y.armor}, damage {d.damage}, strength {y.strength}")
        if a.ability:
            self.console.show(a.ability)
        if d.ability:
            self.console.show(d.ability)

    def play_round(self):
        self.hit(self.p1, self.p2)
        if self.p2.is_alive:
            self.hit(self.p2, self.p1)

    def play(self):
        while self.p1.is_alive and self.p2.is_alive:
            self.play_round()
        self.console.show(f"Final strengths: {self.p1.strength} and {self.p2.strength}")
        if self.p1.is_alive:
            self.console.show("Player 1 wins with " + self.p1.name)
            return self.p1
        self.console.show("Player 2 wins with " + self.p2.name)
        return self.p2
