"""Win a race with one carrot, or play all your cards first. Supplied: run `python play.py`."""

import run_button  # lets you run this file by itself

import inspect
import random
import re

from ..given.card_players import CardPlayer
from ..given.console import Console, TerminalConsole
from ..given.launch import start
from ..given.prompts import Relay, choose
from ..given.roller import RandomRoller, Roller
from ..given.screen import draw_seat, ending, face_of, heading, picture, rules

TITLE = "Animal race and Last Card"
ICON = "🐢"
POSITION = 4
DECK = [symbol + suit for symbol in "2 3 4 5 6 7 8 9 10 J Q K A".split() for suit in "CDHS"]
ANIMALS = {"hare": "🐇", "tortoise": "🐢", "frog": "🐸"}
FINISH = 20
RACE_RULES = (
    "In each round, every animal rolls a die and moves. Squares 7 and 14 are mud.",
    "You have one carrot, and can give it to any animal.",
    "After the carrot, a hare sleeps, a tortoise walks twice as far, and a frog jumps further.",
)
CARD_RULES = (
    "Play a card with the same suit as the top card, or with the same number or letter.",
    "If you cannot, or do not want to, you draw a card.",
    "At the end, the cards that you still hold count against you. The fewest points win.",
)
ACTION_RULE = (
    "An 8 fits any card. A Q turns the order round. After a J, the next player misses a turn. "
    "After a 2, they also draw two cards."
)


class Person:
    """A player who chooses at the keyboard."""

    def __init__(self, name: str, console: Console) -> None:
        self.name = name
        self._console = console

    def choose(self, hand: list[str], top: str, allowed: list[str]) -> str | None:
        self._console.show(draw_seat("top", "The top card", [face_of(top)]))
        self._console.show(draw_seat("hand", "Your cards", [face_of(card) for card in hand]))
        choices = {str(number): card for number, card in enumerate(allowed, start=1)}
        self._console.show("\n".join(f"  {number}. {card}" for number, card in choices.items()))
        while True:
            reply = self._console.ask("Choose a card, or (d)raw:").strip().upper()
            if reply in ("D", "DRAW"):
                return None
            if reply in choices or reply in allowed:
                chosen = choices.get(reply, reply)
                rest = [face_of(card) for card in hand if card != chosen]
                picture("seat", seat="hand", label="Your cards", cards=rest)
                return lay_down(chosen)


class Computer:
    """A player who plays the first card that is allowed."""

    def __init__(self, name: str) -> None:
        self.name = name

    def choose(self, hand: list[str], top: str, allowed: list[str]) -> str | None:
        return lay_down(allowed[0])


def lay_down(card: str) -> str:
    picture("seat", seat="top", label="The top card", cards=[face_of(card)])
    return card


class Track(Relay):
    """Follows a race by its words, to draw it and to name the animals that can have the carrot."""

    def __init__(self, console: Console, teams: list[str]) -> None:
        super().__init__(console)
        self._animals = [team.partition("+")[0] for team in teams]
        self._squares = [0] * len(teams)

    def show(self, text: str) -> None:
        found = re.match(r"Lane (\d): the (\w+) (?:.* to (\d+)\.)?", text)
        if found and int(found[1]) <= len(self._animals):
            lane = int(found[1]) - 1
            self._animals[lane] = found[2]
            self._squares[lane] = int(found[3] or self._squares[lane])
            self._draw()
        super().show(text)

    def ask(self, prompt: str, timeout: float | None = None) -> str:
        self._draw()
        if "carrot" in prompt:
            lanes = enumerate(self._animals, start=1)
            choices = ", ".join(f"{lane} to feed the {animal}" for lane, animal in lanes)
            prompt = f"{prompt.partition('.')[0]}. Press Enter to roll, or type {choices}."
        return super().ask(prompt.replace("Press Enter.", "Press Enter to roll."), timeout)

    def _draw(self) -> None:
        lanes = []
        for lane, (animal, square) in enumerate(zip(self._animals, self._squares, strict=True)):
            name = f"Lane {lane + 1}, {'the' if lane else 'your'} {animal}"
            icon = ANIMALS.get(animal, "🐾")
            lanes.append({"icon": icon, "name": name, "square": square, "finish": FINISH})
        picture("track", lanes=lanes)


def main(seed: int | None) -> None:
    console, roller = TerminalConsole(pace=0.3), RandomRoller(seed)
    games = {"r": "race", "l": "last card", "q": "quit"}
    while (game := choose(console, "(r)ace, (l)ast card or (q)uit?", games)) != "quit":
        console.show(heading(game.capitalize()))
        if game == "race":
            run_race(console, roller)
        else:
            run_last_card(console)


def run_race(console: Console, roller: Roller) -> None:
    from .race import race  # here, so that a mistake in one game does not stop the other

    console.show(rules(f"Your animal is in lane 1. Get it to square {FINISH} first.", *RACE_RULES))
    names = console.ask("Press Enter for hare tortoise frog, or type your own lanes:").split()
    names = names or ["hare", "tortoise", "frog"]
    try:
        lane = race(names, Track(console, names), roller)
    except ValueError as error:
        console.show(f"No race: {error}.")
        return
    if lane == 1:
        console.show(ending("won", "You win!"))
    else:
        console.show(ending("lost", f"You lose.\nLane {lane} was first."))


def run_last_card(console: Console) -> None:
    from . import last_card

    if not hasattr(last_card, "play_last_card"):
        console.show("This game needs a task that is still to do. Task 11.4: Take turns")
        return
    players: list[CardPlayer] = [Person("Ann", console), Computer("Bo"), Computer("Cy")]
    deck = random.sample(DECK, len(DECK))
    goal = "You are Ann. Play all your cards, before Bo or Cy does."
    has_action_cards = "action_cards" in inspect.signature(last_card.play_last_card).parameters
    if (
        has_action_cards
        and choose(console, "Action cards? (y/n)", {"y": "yes", "n": "no"}) == "yes"
    ):
        console.show(rules(goal, *CARD_RULES, ACTION_RULE))
        points = last_card.play_last_card(deck, players, console, action_cards=True)
    else:
        console.show(rules(goal, *CARD_RULES))
        points = last_card.play_last_card(deck, players, console)
    totals = [f"{player.name}: {total}" for player, total in zip(players, points, strict=True)]
    summary = f"The fewest points win. {', '.join(totals)}"
    if points[0] > min(points):
        console.show(ending("lost", f"You lose.\n{summary}"))
    elif points.count(points[0]) > 1:
        console.show(ending("tied", f"You share the win.\n{summary}"))
    else:
        console.show(ending("won", f"You win!\n{summary}"))


if __name__ == "__main__":
    start(main)
