"""Turn cards until two in a row match. Supplied: run it with `python play.py`."""

import run_button  # lets you run this file by itself

from ..given.console import TerminalConsole
from ..given.launch import start
from ..given.prompts import play_again
from ..given.screen import heading
from .snap import Snap

TITLE = "Snap"


def main(seed: int | None) -> None:
    console = TerminalConsole()
    console.show(heading(TITLE))
    console.show("Two cards in a row with the same symbol win.")
    games = snaps = 0
    while games == 0 or play_again(console):
        games += 1
        if Snap(console).play():
            snaps += 1
        console.show(f"Score: won {snaps} of {games}")


if __name__ == "__main__":
    start(main)
