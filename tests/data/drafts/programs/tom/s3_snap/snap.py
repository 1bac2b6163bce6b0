"""Snap for one player."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

from ..given.console import Console
from ..s1_deck.card import Card
from ..s2_dealing.dealing import CardGame


class Snap(CardGame):
    def __init__(self, console, cards=None):
        CardGame.__init__(self, "Snap", cards)
        self.console = console
        self.old = None
        self.new = None

    def turn_prompt(self):
        return "hit Enter"

    def take_turn(self):
        self.console.ask(self.turn_prompt())
        self.old = self.new
        self.new = self.deal_card()
        self.console.show_card(self.new)
        return self.new

    def is_snap(self):
        return self.old is not None and self.old.symbol == self.new.symbol

    def on_snap(self):
        self.console.show("snap!! you won")

    def play(self):
        self.shuffle_deck()
        for i in range(len(self.get_deck())):
            self.take_turn()
            if self.is_snap() == True:
                self.on_snap()
                return True
        self.console.show("cards ran out")
        return False
