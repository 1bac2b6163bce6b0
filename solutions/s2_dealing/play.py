"""Deal, sort, shuffle and look. Supplied: run it with `python play.py`."""

import run_button  # lets you run this file by itself

from ..given.console import Console, TerminalConsole
from ..given.launch import start
from ..given.prompts import choose
from ..given.screen import draw_spread, heading
from .dealing import CardGame, EmptyDeckError

MENU = "\n(d)eal, sort by (n)umber, sort into s(u)its, (s)huffle, (l)ook or (q)uit?"
CHOICES = {"d": "deal", "n": "number", "u": "suits", "s": "shuffle", "l": "look", "q": "quit"}


def main(seed: int | None) -> None:
    console = TerminalConsole()
    game = CardGame("Sort and deal")
    console.show(heading(game.name))
    while (choice := choose(console, MENU, CHOICES)) != "quit":
        if choice == "deal":
            deal(game, console)
            continue
        if choice == "number":
            game.sort_deck_in_number_order()
        elif choice == "suits":
            game.sort_deck_into_suits()
        elif choice == "shuffle":
            game.shuffle_deck()
        console.show(draw_spread(game.get_deck()) or "The deck is empty.")


def deal(game: CardGame, console: Console) -> None:
    try:
        console.show_card(game.deal_card())
    except EmptyDeckError:
        console.show("There are no cards left to deal.")
    else:
        console.show(f"Cards left: {len(game.get_deck())}")


if __name__ == "__main__":
    start(main)
