"""Beat the computer's card, and keep your best ones for later. Supplied: run `python play.py`."""

import run_button  # lets you run this file by itself

import random

from ..given.console import Console, TerminalConsole
from ..given.launch import start
from ..given.prompts import Relay, play_again
from ..given.screen import SIGNS, draw_seat, ending, face_of, heading, picture, rules
from .hand import Hand
from .playing_card import SYMBOLS
from .showdown import Showdown

TITLE = "Showdown"
ICON = "💰"
POSITION = 6
RULES = (
    "There are five rounds. Before each one, choose your stake: from 1 to 5 points.",
    "The computer plays a card, and then you play one of yours.",
    "If yours is higher, you win the stake. If not, you lose it.",
    "2 is the lowest and A is the highest. Between equals: clubs (C), then diamonds (D), then "
    "hearts (H), and spades (S) are the best.",
)


class Host(Relay):
    """Draws the card that the computer has played, and names the cards that can answer it."""

    game: Showdown

    def begin_round(self) -> None:
        self._theirs = [str(card) for card in self.game.theirs]
        picture("seat", seat="Computer", label="Computer", cards=[None] * len(self._theirs))

    def ask(self, prompt: str, timeout: float | None = None) -> str:
        kept = [str(card) for card in self.game.theirs]
        played = [face_of(card) for card in self._theirs if card not in kept]
        self.show(draw_seat("Computer", "The computer's card", played))
        mine = "/".join(str(card) for card in self.game.mine)
        return super().ask(f"{prompt} ({mine})", timeout)


def main(seed: int | None) -> None:
    console = TerminalConsole()
    console.show(heading(TITLE))
    console.show(rules("End with more than 0 points.", *RULES))
    play_game(console)
    while play_again(console):
        play_game(console)


def play_game(console: Console) -> None:
    deck = [symbol + letter for symbol in SYMBOLS for letter in SIGNS]
    random.shuffle(deck)
    mine = Hand(sorted(Hand.from_text(" ".join(deck[:5]))))
    host = Host(console)
    game = host.game = Showdown(host, mine, Hand.from_text(" ".join(deck[5:10])))
    while game.mine:
        host.begin_round()
        cards = [face_of(str(card)) for card in game.mine]
        console.show(draw_seat("You", f"Your cards. Your score: {game.score}", cards))
        console.show(f"Your best card is {max(game.mine)}.")
        ask_stake(console, game)
        game.play_round()
        console.show(f"Score: {game.score}\n")
    picture("seat", seat="You", label="You have no cards left.", cards=[])
    if game.score > 0:
        console.show(ending("won", f"You win!\nYour points: {game.score}"))
    elif game.score < 0:
        console.show(ending("lost", f"You lose.\nYour points: {game.score}"))
    else:
        console.show(ending("tied", "Nobody wins.\nYour points: 0"))


def ask_stake(console: Console, game: Showdown) -> None:
    while True:
        try:
            game.stake = int(console.ask("Your stake, from 1 to 5?"))
            return
        except ValueError:
            console.show("Please type a number from 1 to 5.")


if __name__ == "__main__":
    start(main)
