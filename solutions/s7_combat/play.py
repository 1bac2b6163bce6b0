"""Fantasy combat. Supplied: run it with `python play.py`."""

import sys
from pathlib import Path

if __name__ == "__main__":  # the launcher makes the relative imports below work, then calls main
    sys.path[0] = str(Path(__file__).resolve().parents[1] / "given")
    __import__("launch").launch(__file__)

from ..given.console import TerminalConsole
from ..given.roller import RandomRoller
from ..given.screen import heading
from .menu import Menu


def main(seed: int | None) -> None:
    console = TerminalConsole(pace=0.8)
    print(heading("Fantasy combat"))
    Menu(console, roller=RandomRoller(seed)).run()
