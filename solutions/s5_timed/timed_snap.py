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
        super().__init__(console, first, second, cards)
        self._clock = clock

    def on_snap(self) -> None:
        """Ask once, with a timeout, for the word "snap". Then declare the winner."""
        timer = Timer(SECONDS_TO_SNAP, self._clock)
        prompt = f"A match! {self.current_player.name}, type snap:"
        reply = self.console.ask(prompt, timeout=SECONDS_TO_SNAP)
        if reply.strip().lower() == "snap" and not timer.expired:
            self.declare_winner(self.current_player)
        else:
            self.console.show(f"{self.current_player.name} missed it.")
            self.declare_winner(self._other_player())

    def _other_player(self) -> Player:
        first, second = self.players
        return second if self.current_player is first else first
