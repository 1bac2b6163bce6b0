"""Snap for one player."""

import run_button  # lets you run this file by itself

from ..given.console import Console
from ..s1_deck.card import Card
from ..s2_dealing.dealing import CardGame


class Snap(CardGame):
    """Turn cards until two in a row have the same symbol. One object plays one game."""

    def __init__(self, console: Console, cards: list[Card] | None = None) -> None:
        """Set up a CardGame named "Snap" and keep `console`. Ask and show nothing yet."""
        super().__init__("Snap", cards)
        self.console = console
        self._face_up_pile: list[Card] = []

    def turn_prompt(self) -> str:
        """Return the text that asks for Enter."""
        return "Press Enter to turn a card."

    def take_turn(self) -> Card:
        """Ask with turn_prompt(), deal one card, show it with show_card, and return it."""
        self.console.ask(self.turn_prompt())
        card = self.deal_card()
        self.console.show_card(card)
        self._face_up_pile.append(card)
        return card

    def is_snap(self) -> bool:
        """Return whether the last two cards turned have the same symbol; False before two."""
        if len(self._face_up_pile) < 2:
            return False
        return self._face_up_pile[-1].symbol == self._face_up_pile[-2].symbol

    def on_snap(self) -> None:
        """Announce the win on the console."""
        self.console.show("SNAP! You win.")

    def play(self) -> bool:
        """Shuffle once, then take turns.

        On a snap, call on_snap() and return True. If the cards run out, say so and return False.
        """
        self.shuffle_deck()
        while self._deck_of_cards:
            self.take_turn()
            if self.is_snap():
                self.on_snap()
                return True
        self.console.show("The cards ran out with no snap.")
        return False
