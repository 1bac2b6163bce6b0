"""Snap against the clock. Supplied: run it with `python play.py`."""

import sys
from pathlib import Path

if __name__ == "__main__":  # the launcher makes the relative imports below work, then calls main
    sys.path[0] = str(Path(__file__).resolve().parents[1] / "given")
    __import__("launch").launch(__file__)

from ..given.console import TerminalConsole
from ..given.screen import heading
from ..s4_two_player.play import play_match
from .timed_snap import TimedSnap


def main(seed: int | None) -> None:
    console = TerminalConsole()
    console.show(heading("Timed Snap"))
    console.show("Turn a matching symbol and you have 2 seconds to type snap and press Enter.")
    console.show("Miss it, and the other player wins. Ctrl-C leaves.")
    play_match(console, TimedSnap)
