"""Turn cards until two in a row match. Supplied: run it with `python play.py`."""

import run_button  # lets you run this file by itself

from ..given.console import TerminalConsole
from ..given.launch import start
from ..given.match import MATCHING
from ..given.prompts import play_again
from ..given.screen import ending, heading, rules
from .snap import Snap

TITLE = "Snap"
ICON = "👏"
POSITION = 8


def main(seed: int | None) -> None:
    console = TerminalConsole()
    console.show(heading(TITLE))
    console.show(rules("Turn two cards in a row that match, before the deck is empty.", MATCHING))
    games = snaps = 0
    while games == 0 or play_again(console):
        games += 1
        if Snap(console).play():
            snaps += 1
            console.show(ending("won", f"You win!\nScore: won {snaps} of {games}"))
        else:
            console.show(ending("lost", f"You lose.\nScore: won {snaps} of {games}"))


if __name__ == "__main__":
    start(main)
