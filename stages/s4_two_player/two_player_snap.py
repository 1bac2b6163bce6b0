"""Snap for two players."""

import run_button  # lets you run this file by itself

from ..given.console import Console
from ..s1_deck.card import Card
from ..s3_snap.snap import Snap
from .player import Player


class TwoPlayerSnap(Snap):
    """Two players take turns, and whoever turns the matching card wins. play() is inherited.

    players: the tuple (first, second).
    current_player: whoever is turning a card or turned the last one; `first` before any turn.
    winner: the Player who won, or None.
    """

    def __init__(
        self, console: Console, first: Player, second: Player, cards: list[Card] | None = None
    ) -> None:
        """Set up a game of Snap, with `players`, `current_player` and `winner`."""
        raise NotImplementedError("Task 4.3: Take turns")

    def turn_prompt(self) -> str:
        """Return text that names the current player and asks for Enter."""
        raise NotImplementedError("Task 4.3: Take turns")

    def take_turn(self) -> Card:
        """Take a turn as Snap does, for whichever player is next. `first` starts."""
        raise NotImplementedError("Task 4.3: Take turns")

    def declare_winner(self, player: Player) -> None:
        """Make `player` the winner, record the win, and show their name."""
        raise NotImplementedError("Task 4.4: Declare the winner")

    def on_snap(self) -> None:
        """Whoever turned the matching card wins."""
        raise NotImplementedError("Task 4.4: Declare the winner")
