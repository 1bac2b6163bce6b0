"""Blackjack, or advice on three cards. Supplied: run it with `python play.py`."""

import sys
from pathlib import Path

if __name__ == "__main__":  # the launcher makes the relative imports below work, then calls main
    sys.path[0] = str(Path(__file__).resolve().parents[1] / "given")
    __import__("launch").launch(__file__)

from ..given.blackjack import NAMES, Table
from ..given.console import TerminalConsole
from ..given.prompts import play_again
from ..given.screen import heading
from .strategy import first_turn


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
    console.show(heading("Blackjack"))
    console.show("Get closer to 21 than the dealer, who stands on 17. Ctrl-C leaves.")
    table = Table(console, advise=first_turn)
    table.play_round()
    while play_again(console):
        table.play_round()
