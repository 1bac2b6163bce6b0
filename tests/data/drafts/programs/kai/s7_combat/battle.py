"""A fight between any two characters."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from ..given.console import Console
from .character import Character


def swing(con, a, b):
    hit = a.attack()
    res = b.defend(hit)
    bits = [a.name, "atk", hit.roll, b.name, "def", res.roll, "armor", b.armor, "damage", res.damage, "strength", b.strength, hit.ability, res.ability]
    con.show(" ".join(str(x) for x in bits if x is not None))


class Battle:
    def __init__(self, first, second, console):
        self.red = first
        self.blue = second
        self.con = console

    def play_round(self):
        swing(self.con, self.red, self.blue)
        if self.blue.is_alive:
            swing(self.con, self.blue, self.red)

    def play(self):
        while self.red.is_alive and self.blue.is_alive:
            self.play_round()
        self.con.show(f"final {self.red.strength} vs {self.blue.strength}")
        champ = self.red if self.red.is_alive else self.blue
        tag = "Player 1" if champ is self.red else "Player 2"
        self.con.show(f"{tag} {champ.name} wins")
        return champ
