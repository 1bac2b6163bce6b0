"""Snap for one player."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from ..given.console import Console
from ..s1_deck.card import Card
from ..s2_dealing.dealing import CardGame


class Snap(CardGame):
    def __init__(self, console, cards=None):
        super().__init__("Snap", cards)
        self.console = console
        self.seen = []

    def turn_prompt(self):
        return "[Enter] to flip"

    def take_turn(self):
        self.console.ask(self.turn_prompt())
        c = self.deal_card()
        self.seen = self.seen + [c.symbol]
        self.console.show_card(c)
        return c

    def is_snap(self):
        n = len(self.seen)
        return n >= 2 and self.seen[n - 1] == self.seen[n - 2]

    def on_snap(self):
        self.console.show("SNAP you win")

    def play(self):
        self.shuffle_deck()
        won = False
        while not won and len(self._deck_of_cards) != 0:
            self.take_turn()
            won = self.is_snap()
        if won:
            self.on_snap()
        else:
            self.console.show("no snap, cards ran out")
        return won
