"""Snap for one player."""

import run_button  # lets you run this file by itself

from ..given.console import Console
from ..s1_deck.card import Card
from ..s2_dealing.dealing import CardGame


class Snap(CardGame):
    """Turn cards until two in a row have the same symbol. One object plays one game."""

    def __init__(self, console: Console, cards: list[Card] | None = None) -> None:
        """Set up a CardGame named "Snap" and keep `console`. Ask and show nothing yet."""
        raise NotImplementedError("Task 3.1: Set up the game")

    def turn_prompt(self) -> str:
        """Return the text that asks for Enter."""
        raise NotImplementedError("Task 3.2: Take a turn")

    def take_turn(self) -> Card:
        """Ask with turn_prompt(), deal one card, show it with show_card, and return it."""
        raise NotImplementedError("Task 3.2: Take a turn")

    def is_snap(self) -> bool:
        """Return whether the last two cards turned have the same symbol; False before two."""
        raise NotImplementedError("Task 3.3: Spot a snap")

    def on_snap(self) -> None:
        """Announce the win on the console."""
        raise NotImplementedError("Task 3.4: Play a game")

    def play(self) -> bool:
        """Shuffle once, then take turns.

        On a snap, call on_snap() and return True. If the cards run out, say so and return False.
        """
        raise NotImplementedError("Task 3.4: Play a game")
