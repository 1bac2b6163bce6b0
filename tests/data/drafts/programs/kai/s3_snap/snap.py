"""Snap for one player."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from ..given.console import Console
from ..s1_deck.card import Card
from ..s2_dealing.dealing import CardGame


class Snap(CardGame):
    def __init__(self, console, cards=None):
        super().__init__(name="Snap", cards=cards)
        self.console = console
        self.flipped = []

    def turn_prompt(self):
        return "enter = flip"

    def take_turn(self):
        self.console.ask(self.turn_prompt())
        self.flipped.insert(0, self.deal_card())  # newest goes first
        self.console.show_card(self.flipped[0])
        return self.flipped[0]

    def is_snap(self):
        if len(self.flipped) > 1:
            return self.flipped[0].symbol == self.flipped[1].symbol
        return False

    def on_snap(self):
        self.console.show("SNAP gg you win")

    def play(self):
        self.shuffle_deck()
        while self._deck_of_cards:
            self.take_turn()
            if self.is_snap():
                self.on_snap()
                return True
        self.console.show("ran out of cards")
        return False
