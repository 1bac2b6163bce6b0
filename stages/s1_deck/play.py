"""Lays out the deck. Supplied: run it with `python play.py`."""

import sys
from pathlib import Path

if __name__ == "__main__":  # the launcher makes the relative imports below work, then calls main
    sys.path[0] = str(Path(__file__).resolve().parents[1] / "given")
    __import__("launch").launch(__file__)

from ..given.console import TerminalConsole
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
