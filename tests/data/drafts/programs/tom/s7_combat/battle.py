"""A fight between any two characters."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from ..given.console import Console
from .character import Character


class Battle:
    def __init__(self, first, second, console):
        self.f = [first, second]
        self.con = console

    def play_round(self):
        for i in (0, 1):
            me, you = self.f[i], self.f[1 - i]
            a = me.attack()
            d = you.defend(a)
            self.con.show(f"{me.name} attack {a.roll} defense {d.roll} armor {you.armor} damage {d.damage} left {you.strength} {a.ability or ''} {d.ability or ''}")
            if not you.is_alive:
                break

    def play(self):
        while self.f[0].is_alive and self.f[1].is_alive:
            self.play_round()
        for x in self.f:
            self.con.show(f"{x.name} has {x.strength}")
        w = 0 if self.f[0].is_alive else 1
        self.con.show(f"Player {w + 1} {self.f[w].name} won")
        return self.f[w]
