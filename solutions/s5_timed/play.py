"""Snap against the clock. Supplied: run it with `python play.py`."""

if not __package__: from run_button import __package__  # lets you run this file  # fmt: skip

from ..given.console import TerminalConsole
from ..given.launch import start
from ..given.screen import heading
from ..s4_two_player.play import play_match
from .timed_snap import TimedSnap


def main(seed: int | None) -> None:
    console = TerminalConsole()
    console.show(heading("Timed Snap"))
    console.show("Turn a matching symbol and you have 2 seconds to type snap and press Enter.")
    console.show("Miss it, and the other player wins.")
    play_match(console, TimedSnap)


if __name__ == "__main__":
    start(main)
