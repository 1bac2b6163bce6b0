"""Beat the computer's card, and keep your best ones for later. Supplied: run `python play.py`."""

import run_button  # lets you run this file by itself

import random
from typing import NamedTuple

from ..given.console import Console, TerminalConsole
from ..given.launch import start
from ..given.prompts import play_again
from ..given.screen import draw_cards, heading
from .hand import Hand
from .playing_card import SYMBOLS
from .showdown import Showdown

TITLE = "Showdown"
SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}


class Picture(NamedTuple):
    """A card in the form that draw_cards() knows."""

    symbol: str
    suit: str


def main(seed: int | None) -> None:
    console = TerminalConsole()
    play_game(console)
    while play_again(console):
        play_game(console)


def play_game(console: Console) -> None:
    deck = [symbol + letter for symbol in SYMBOLS for letter in SIGNS]
    random.shuffle(deck)
    mine = Hand(sorted(Hand.from_text(" ".join(deck[:5]))))
    game = Showdown(console, mine, Hand.from_text(" ".join(deck[5:10])))
    console.show(heading(TITLE))
    console.show("The higher card wins the stake. On a tie: C, then D, then H, and S is best.")
    while game.mine:
        texts = [str(card) for card in game.mine]
        console.show(draw_cards([Picture(text[:-1], SIGNS[text[-1]]) for text in texts]))
        console.show(f"You hold {' '.join(texts)}. Your best card is {max(game.mine)}.")
        ask_stake(console, game)
        game.play_round()
        console.show(f"Score: {game.score}\n")


def ask_stake(console: Console, game: Showdown) -> None:
    while True:
        try:
            game.stake = int(console.ask("Your stake, from 1 to 5?"))
            return
        except ValueError:
            console.show("Please type a number from 1 to 5.")


if __name__ == "__main__":
    start(main)
