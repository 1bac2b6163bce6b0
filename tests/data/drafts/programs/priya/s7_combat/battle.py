"""A fight between any two characters."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from ..given.console import Console
from .character import Character


class Battle:
    def __init__(self, first, second, console):
        self.first = first
        self.second = second
        self.console = console

    def oneStrike(self, attacker, defender):
        theAttack = attacker.attack()
        theDefense = defender.defend(theAttack)
        self.console.show("{} attacks with {}".format(attacker.name, theAttack.roll))
        self.console.show("{} defends with {} and armor {}".format(defender.name, theDefense.roll, defender.armor))
        self.console.show("Damage {}, strength left {}".format(theDefense.damage, defender.strength))
        for move in [theAttack, theDefense]:
            if move.ability != None:
                self.console.show(move.ability + " was used!")

    def play_round(self):
        self.oneStrike(self.first, self.second)
        if self.second.is_alive:
            self.oneStrike(self.second, self.first)

    def play(self):
        while self.first.is_alive and self.second.is_alive:
            self.play_round()
        self.console.show("Strengths: {} and {}".format(self.first.strength, self.second.strength))
        if self.second.is_alive:
            self.console.show("Player 2 wins as " + self.second.name)
            return self.second
        else:
            self.console.show("Player 1 wins as " + self.first.name)
            return self.first
