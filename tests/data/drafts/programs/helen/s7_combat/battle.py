"""A fight between any two characters."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from ..given.console import Console
from .character import Character


class Battle:
    def __init__(self, first, second, console):
        self.player_one = first
        self.player_two = second
        self.console = console

    def blow(self, giver, taker):
        swing = giver.attack()
        parry = taker.defend(swing)
        self.console.show(f"{giver.name} rolled {swing.roll} and {taker.name} rolled {parry.roll}.")
        self.console.show(f"Armor {taker.armor}. Damage {parry.damage}. Strength {taker.strength}.")
        if swing.ability is not None:
            self.console.show(swing.ability)
        if parry.ability is not None:
            self.console.show(parry.ability)

    def play_round(self):
        self.blow(self.player_one, self.player_two)
        if self.player_two.is_alive:
            self.blow(self.player_two, self.player_one)

    def play(self):
        while self.player_one.is_alive and self.player_two.is_alive:
            self.play_round()
        self.console.show(f"They finish on {self.player_one.strength} and {self.player_two.strength}.")
        if self.player_one.is_alive:
            self.console.show(f"Player 1 has won with {self.player_one.name}.")
            return self.player_one
        self.console.show(f"Player 2 has won with {self.player_two.name}.")
        return self.player_two
