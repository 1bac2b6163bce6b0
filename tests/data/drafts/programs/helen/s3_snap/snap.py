"""Snap for one player."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from ..given.console import Console
from ..s1_deck.card import Card
from ..s2_dealing.dealing import CardGame


class Snap(CardGame):
    def __init__(self, console, cards=None):
        super().__init__("Snap", cards)
        self.console = console
        self.top_card = None
        self.card_under = None

    def turn_prompt(self):
        return "Please press Enter."

    def take_turn(self):
        self.console.ask(self.turn_prompt())
        self.card_under = self.top_card
        self.top_card = self.deal_card()
        self.console.show_card(self.top_card)
        return self.top_card

    def is_snap(self):
        if self.card_under is None:
            return False
        return self.card_under.symbol == self.top_card.symbol

    def on_snap(self):
        self.console.show("Snap! You have won.")

    def play(self):
        self.shuffle_deck()
        while True:
            if len(self.get_deck()) == 0:
                self.console.show("The cards have run out.")
                return False
            self.take_turn()
            if self.is_snap():
                self.on_snap()
                return True
