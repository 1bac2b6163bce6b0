"""Fantasy combat. Supplied: run it with `python play.py`."""

if not __package__: from run_button import __package__  # lets you run this file  # fmt: skip

from ..given.console import TerminalConsole
from ..given.launch import start
from ..given.roller import RandomRoller
from ..given.screen import heading
from .menu import Menu


def main(seed: int | None) -> None:
    console = TerminalConsole(pace=0.8)
    print(heading("Fantasy combat"))
    Menu(console, roller=RandomRoller(seed)).run()


if __name__ == "__main__":
    start(main)
