"""An animal race and a game of Last Card. Supplied: run it with `python play.py`."""

import run_button  # lets you run this file by itself

import inspect
import random

from ..given.card_players import CardPlayer, ScriptedPlayer
from ..given.console import Console, TerminalConsole
from ..given.launch import start
from ..given.prompts import choose
from ..given.roller import RandomRoller, Roller
from ..given.screen import heading

TITLE = "Animal race and Last Card"
DECK = [symbol + suit for symbol in "2 3 4 5 6 7 8 9 10 J Q K A".split() for suit in "CDHS"]


class Person:
    """A player who chooses at the keyboard."""

    def __init__(self, name: str, console: Console) -> None:
        self.name = name
        self._console = console

    def choose(self, hand: list[str], top: str, allowed: list[str]) -> str | None:
        self._console.show(f"\nThe top card is {top}. You hold {' '.join(hand)}.")
        choices = {str(number): card for number, card in enumerate(allowed, start=1)}
        self._console.show("\n".join(f"  {number}. {card}" for number, card in choices.items()))
        while True:
            reply = self._console.ask("Choose a card, or (d)raw:").strip().upper()
            if reply in ("D", "DRAW"):
                return None
            if reply in choices or reply in allowed:
                return choices.get(reply, reply)


def main(seed: int | None) -> None:
    console, roller = TerminalConsole(pace=0.2), RandomRoller(seed)
    games = {"r": "race", "l": "last card", "q": "quit"}
    while (game := choose(console, "(r)ace, (l)ast card or (q)uit?", games)) != "quit":
        console.show(heading(game.capitalize()))
        if game == "race":
            run_race(console, roller)
        else:
            run_last_card(console)


def run_race(console: Console, roller: Roller) -> None:
    from .race import race  # here, so that a mistake in one game does not stop the other

    names = console.ask("Press Enter for hare tortoise frog, or type your own lanes:").split()
    try:
        race(names or ["hare", "tortoise", "frog"], console, roller)
    except ValueError as error:
        console.show(f"No race: {error}.")


def run_last_card(console: Console) -> None:
    from . import last_card

    if not hasattr(last_card, "play_last_card"):
        console.show("This game needs a task that is still to do. Task 11.4: Take turns")
        return
    players: list[CardPlayer] = [Person("Ann", console), ScriptedPlayer("Bo"), ScriptedPlayer("Cy")]
    deck = random.sample(DECK, len(DECK))
    console.show("You are Ann.")
    has_action_cards = "action_cards" in inspect.signature(last_card.play_last_card).parameters
    if (
        has_action_cards
        and choose(console, "Action cards? (y/n)", {"y": "yes", "n": "no"}) == "yes"
    ):
        points = last_card.play_last_card(deck, players, console, action_cards=True)
    else:
        points = last_card.play_last_card(deck, players, console)
    console.show("\nThe fewest points win.")
    for player, total in zip(players, points, strict=True):
        console.show(f"  {player.name}: {total}")


if __name__ == "__main__":
    start(main)
