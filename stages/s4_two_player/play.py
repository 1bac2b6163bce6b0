"""Snap for two, with rematches. Supplied: run it with `python play.py`."""

import sys
from pathlib import Path

if __name__ == "__main__":  # the launcher makes the relative imports below work, then calls main
    sys.path[0] = str(Path(__file__).resolve().parents[1] / "given")
    __import__("launch").launch(__file__)

from ..given.console import Console, TerminalConsole
from ..given.prompts import play_again
from ..given.screen import heading
from .player import Player
from .two_player_snap import TwoPlayerSnap


def main(seed: int | None) -> None:
    console = TerminalConsole()
    console.show(heading("Snap for two"))
    console.show("Whoever turns the second of two matching symbols wins. Ctrl-C leaves.")
    play_match(console, TwoPlayerSnap)


def play_match(console: Console, game: type[TwoPlayerSnap]) -> None:
    """Play game after game of any two-player Snap. The players take it in turns to start."""
    first, second = ask_player(console, 1), ask_player(console, 2)
    starter, follower = first, second
    while True:
        game(console, starter, follower).play()
        console.show(f"Score: {first.name} {first.wins}, {second.name} {second.wins}")
        if not play_again(console):
            return
        starter, follower = follower, starter


def ask_player(console: Console, number: int) -> Player:
    while not (name := console.ask(f"Player {number}, what is your name?")).strip():
        console.show("A name needs at least one letter.")
    return Player(name)
