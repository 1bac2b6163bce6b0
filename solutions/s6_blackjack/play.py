"""Get closer to 21 than the dealer does. Supplied: run it with `python play.py`."""

import run_button  # lets you run this file by itself

import sys

from ..given.blackjack import NAMES, Table
from ..given.console import TerminalConsole
from ..given.launch import start
from ..given.prompts import play_again
from ..given.screen import heading, rules
from .strategy import first_turn

TITLE = "Blackjack"
ICON = "🃏"
POSITION = 1
RULES = (
    "A number card counts its number. J, Q and K count 10. An ace counts 11 or 1.",
    "Hit to take one more card, or stand to stop. If you go over 21, you lose.",
    "Two cards of the same value can be split into two hands.",
    "Then the dealer takes cards, until the dealer has 17 or more.",
)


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
    console.show(rules("Get closer to 21 than the dealer.", *RULES))
    table = Table(console, advise=first_turn)
    table.play_round()
    while play_again(console):
        table.play_round()


if __name__ == "__main__":
    start(main)
