"""A fight between any two characters."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from ..given.console import Console
from .character import Character


class Battle:
    def __init__(self, first, second, console):
        self.a = first
        self.b = second
        self.out = console

    def go(self, hitter, target):
        at = hitter.attack()
        df = target.defend(at)
        msg = "%s hits %s: roll %s vs %s, armor %s, damage %s, strength %s" % (hitter.name, target.name, at.roll, df.roll, target.armor, df.damage, target.strength)
        if at.ability:
            msg += " " + at.ability
        if df.ability:
            msg += " " + df.ability
        self.out.show(msg)

    def play_round(self):
        self.go(self.a, self.b)
        if not self.b.is_alive:
            return
        self.go(self.b, self.a)

    def play(self):
        while self.a.is_alive and self.b.is_alive:
            self.play_round()
        self.out.show("end: %s to %s" % (self.a.strength, self.b.strength))
        n, w = (1, self.a) if self.a.is_alive else (2, self.b)
        self.out.show("Player %s (%s) wins" % (n, w.name))
        return w
