"""Snap against a friend or the computer. Supplied: run it with `python play.py`."""

import run_button  # lets you run this file by itself

from ..given.console import Console, TerminalConsole
from ..given.launch import start
from ..given.match import Match
from ..given.prompts import play_again
from ..given.screen import heading
from .player import Player
from .two_player_snap import TwoPlayerSnap

TITLE = "Snap for two"


def main(seed: int | None) -> None:
    console = TerminalConsole()
    console.show(heading(TITLE))
    console.show("If your card has the same symbol as the card before it, you win.")
    play_match(console, TwoPlayerSnap)


def play_match(console: Console, game: type[TwoPlayerSnap]) -> None:
    """Play game after game of any two-player Snap."""
    match = Match(console, Player)
    while True:
        match.new_game(game).play()
        match.show_score()
        if not play_again(console):
            return


if __name__ == "__main__":
    start(main)
