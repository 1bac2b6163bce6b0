"""Snap for one."""

from ..given.console import Console
from ..s1_deck.card import Card
from ..s2_dealing.dealing import CardGame


class Snap(CardGame):
    def __init__(self, console: Console, cards: list[Card] | None = None) -> None:
        super().__init__(name="Snap", cards=cards)
        self.console = console
        self._pile: list[Card] = []

    def turn_prompt(self) -> str:
        return "Hit Enter for the next card"

    def take_turn(self) -> Card:
        self.console.ask(self.turn_prompt())
        card = self.deal_card()
        self._pile.append(card)
        self.console.show_card(card)
        return card

    def is_snap(self) -> bool:
        return len(self._pile) >= 2 and self._pile[-1].symbol == self._pile[-2].symbol

    def on_snap(self) -> None:
        self.console.show("Snap! That is a win.")

    def play(self) -> bool:
        self.shuffle_deck()
        while self.get_deck() and not self.is_snap():
            self.take_turn()
        if self.is_snap():
            self.on_snap()
        else:
            self.console.show("Out of cards, no snap.")
        return self.is_snap()
