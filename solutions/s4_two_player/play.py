"""Snap against a friend or the computer. Supplied: run it with `python play.py`."""

import run_button  # lets you run this file by itself

from ..given.console import Console, TerminalConsole
from ..given.launch import start
from ..given.match import MATCHING, Match
from ..given.prompts import play_again
from ..given.screen import heading, rules
from .player import Player
from .two_player_snap import TwoPlayerSnap

TITLE = "Snap for two"
ICON = "🤝"
POSITION = 7


def main(seed: int | None) -> None:
    console = TerminalConsole()
    console.show(heading(TITLE))
    goal = "Turn a card that matches the card before it."
    console.show(rules(goal, "The players take turns to turn a card.", MATCHING))
    play_match(console, TwoPlayerSnap)


def play_match(console: Console, game: type[TwoPlayerSnap]) -> None:
    """Play game after game of any two-player Snap."""
    match = Match(console, Player)
    while True:
        this_game = match.new_game(game)
        this_game.play()
        match.show_ending(this_game.winner)
        if not play_again(console):
            return


if __name__ == "__main__":
    start(main)
