"""Snap for one player."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from ..given.console import Console
from ..s1_deck.card import Card
from ..s2_dealing.dealing import CardGame


class Snap(CardGame):
    def __init__(self, console, cards=None):
        super().__init__("Snap", cards)
        self.console = console
        self.pile = []  # cards turned so far

    def turn_prompt(self):
        return "Press Enter to turn a card"

    def take_turn(self):
        self.console.ask(self.turn_prompt())
        card = self.deal_card()
        self.pile.append(card)
        self.console.show_card(card)
        return card

    def is_snap(self):
        if len(self.pile) < 2:
            return False
        return self.pile[-1].symbol == self.pile[-2].symbol

    def on_snap(self):
        self.console.show("SNAP! You win")

    def play(self):
        self.shuffle_deck()
        while len(self._deck_of_cards) > 0:
            self.take_turn()
            if self.is_snap():
                self.on_snap()
                return True
        self.console.show("The cards ran out")
        return False
