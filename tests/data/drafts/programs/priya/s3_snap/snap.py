"""Snap for one player."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from ..given.console import Console
from ..s1_deck.card import Card
from ..s2_dealing.dealing import CardGame


class Snap(CardGame):
    def __init__(self, console, cards=None):
        super().__init__("Snap", cards)
        self.console = console
        self.lastSymbol = ""
        self.matched = False

    def turn_prompt(self):
        return "Press Enter for the next card"

    def take_turn(self):
        self.console.ask(self.turn_prompt())
        newCard = self.deal_card()
        self.console.show_card(newCard)
        # remember for is_snap
        self.matched = newCard.symbol == self.lastSymbol
        self.lastSymbol = newCard.symbol
        return newCard

    def is_snap(self):
        return self.matched

    def on_snap(self):
        self.console.show("Snap! Well done, you win.")

    def play(self):
        self.shuffle_deck()
        while self.get_deck() != []:
            self.take_turn()
            if self.is_snap():
                self.on_snap()
                return True
        self.console.show("Sorry, the cards ran out.")
        return False
