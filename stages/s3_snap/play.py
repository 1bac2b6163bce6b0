"""Snap for one. Supplied: run it with `python play.py`."""

import sys
from pathlib import Path

if __name__ == "__main__":  # the launcher makes the relative imports below work, then calls main
    sys.path[0] = str(Path(__file__).resolve().parents[1] / "given")
    __import__("launch").launch(__file__)

from ..given.console import TerminalConsole
from ..given.prompts import play_again
from ..given.screen import heading
from .snap import Snap


def main(seed: int | None) -> None:
    console = TerminalConsole()
    console.show(heading("Snap"))
    console.show("Two cards in a row with the same symbol win. Ctrl-C leaves.")
    games = snaps = 0
    while games == 0 or play_again(console):
        games += 1
        if Snap(console).play():
            snaps += 1
        console.show(f"Score: won {snaps} of {games}")
