"""Lays out the deck. Supplied: run it with `python play.py`."""

import run_button  # lets you run this file by itself

from ..given.console import TerminalConsole
from ..given.launch import start
from ..given.screen import draw_spread, heading
from .card_game import CardGame


def main(seed: int | None) -> None:
    console = TerminalConsole()
    game = CardGame("A new deck")
    deck = game.get_deck()
    console.show(heading(game.name))
    console.show(draw_spread(deck))
    console.show(f"\n{len(deck)} cards, {len(set(deck))} of them different.")
    if deck:
        console.show(f"On top is {deck[0]}, with the value {deck[0].value}.")
        console.show_card(deck[0])


if __name__ == "__main__":
    start(main)
