"""A fight between any two characters."""

import run_button  # lets you run this file by itself

from ..given.console import Console
from .character import Character


class Battle:
    """`first` is Player 1 and `second` is Player 2. A battle shows, and never asks."""

    def __init__(self, first: Character, second: Character, console: Console) -> None:
        """Keep the two fighters and the console."""
        raise NotImplementedError("Task 7.8: Fight a battle")

    def play_round(self) -> None:
        """`first` attacks `second`; then `second`, if still alive, attacks `first`.

        Each strike shows both rolls, the armor, the damage, the strength left and any ability.
        """
        raise NotImplementedError("Task 7.8: Fight a battle")

    def play(self) -> Character:
        """Play rounds until one falls, and return the winner.

        Show both final strengths, and the winner's name with "Player 1" or "Player 2".
        """
        raise NotImplementedError("Task 7.8: Fight a battle")
