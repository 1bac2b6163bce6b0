"""Snap for one."""

from ..s2_dealing.dealing import CardGame

GAME_NAME = "Snap"
PROMPT = "Hit Enter for the next card"
WIN_TEXT = "Snap! Well done."
NO_CARDS_TEXT = "The cards ran out."


def same_symbol(a, b):
    return a.symbol == b.symbol


class Snap(CardGame):
    def __init__(self, console, cards=None):
        super().__init__(GAME_NAME, cards)
        self.console = console
        self._pile = []

    def _has_cards(self):
        return len(self.get_deck()) > 0

    def turn_prompt(self):
        return PROMPT

    def take_turn(self):
        self.console.ask(self.turn_prompt())
        turned = self.deal_card()
        self._pile.append(turned)
        self.console.show_card(turned)
        return turned

    def is_snap(self):
        return len(self._pile) >= 2 and same_symbol(self._pile[-1], self._pile[-2])

    def on_snap(self):
        self.console.show(WIN_TEXT)

    def play(self):
        self.shuffle_deck()
        while self._has_cards():
            self.take_turn()
            if self.is_snap():
                self.on_snap()
                return True
        self.console.show(NO_CARDS_TEXT)
        return False
