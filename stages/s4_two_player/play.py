"""Snap for two, with rematches. Supplied: run it with `python play.py`."""

if not __package__: from run_button import __package__  # lets you run this file  # fmt: skip

from ..given.console import Console, TerminalConsole
from ..given.launch import start
from ..given.prompts import play_again
from ..given.screen import heading
from .player import Player
from .two_player_snap import TwoPlayerSnap


def main(seed: int | None) -> None:
    console = TerminalConsole()
    console.show(heading("Snap for two"))
    console.show("Whoever turns the second of two matching symbols wins.")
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


if __name__ == "__main__":
    start(main)
