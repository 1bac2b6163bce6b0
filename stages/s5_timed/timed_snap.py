"""Snap against the clock."""

import run_button  # lets you run this file by itself

import time
from collections.abc import Callable

from ..given.console import Console
from ..s1_deck.card import Card
from ..s4_two_player.player import Player
from ..s4_two_player.two_player_snap import TwoPlayerSnap
from .timer import Timer

SECONDS_TO_SNAP = 2


class TimedSnap(TwoPlayerSnap):
    """Whoever turns the matching card must type "snap" in time, or the other player wins."""

    def __init__(
        self,
        console: Console,
        first: Player,
        second: Player,
        cards: list[Card] | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """Set up a two-player game that tells the time by `clock`."""
        raise NotImplementedError("Task 5.3: Set up a timed game")

    def on_snap(self) -> None:
        """Ask once, with a timeout, for the word "snap". Then declare the winner."""
        raise NotImplementedError("Task 5.4: Call snap in time")
