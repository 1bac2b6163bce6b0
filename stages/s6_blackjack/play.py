"""Get closer to 21 than the dealer does. Supplied: run it with `python play.py`."""

import run_button  # lets you run this file by itself

import sys

from ..given.blackjack import NAMES, Table
from ..given.console import TerminalConsole
from ..given.launch import start
from ..given.prompts import play_again
from ..given.screen import heading
from .strategy import first_turn

TITLE = "Blackjack"


def main(seed: int | None) -> None:
    names = sys.argv[1:]
    if len(names) == 3:
        for name in names:
            if name not in NAMES.values():
                print(f"{name!r} counts 0. Cards are: {' '.join(NAMES.values())}", file=sys.stderr)
        print(first_turn(*names))
    elif names:
        print("Give your two cards and the dealer's, such as: ace king five", file=sys.stderr)
        sys.exit(2)
    else:
        play_blackjack()


def play_blackjack() -> None:
    console = TerminalConsole(pace=0.3)
    console.show(heading(TITLE))
    console.show("Get closer to 21 than the dealer, who stands on 17.")
    table = Table(console, advise=first_turn)
    table.play_round()
    while play_again(console):
        table.play_round()


if __name__ == "__main__":
    start(main)
