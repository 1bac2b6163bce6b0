"""Players and variants for Last Card, and a record of a game that does not depend on wording."""

import random

from stages.given.card_players import Question, ScriptedPlayer

from oopdeck.checks import Endless, Text, expect_that

from .console_tools import ScriptedConsole
from .race_tools import Lines

NAMES = ["Ann", "Bo", "Cy", "Di"]
DECK = [symbol + suit for symbol in "2 3 4 5 6 7 8 9 10 J Q K A".split() for suit in "CDHS"]
MOST_QUESTIONS = 500
MOST_TURNS_EACH = 150  # 52 cards are drawn and played long before this


def shuffled(seed):
    """The 52 cards, in an order that is the same on every run."""
    chance = random.Random(seed)
    return sorted(DECK, key=lambda card: chance.random())


class WatchedPlayer(ScriptedPlayer):
    """Notes each of its choices in a list that the whole table shares."""

    def __init__(self, name, choices, *replies):
        super().__init__(name, *replies)
        self._choices = choices

    def choose(self, hand, top, allowed):
        if len(self._choices) >= MOST_QUESTIONS:
            raise Endless(f"it was still calling choose() after {MOST_QUESTIONS} turns")
        card = super().choose(hand, top, allowed) if allowed else "nothing"
        self._choices.append(f"{self.name}:{card}")
        return card


def players(count):
    """Ann, Bo and so on, who each choose the first card that is allowed."""
    choices = []
    return [WatchedPlayer(name, choices) for name in NAMES[:count]]


def question(player, number):
    """What the player's choose() was given the first time, if `number` is 1, and so on."""
    if len(player.questions) < number:
        return Text(f"no such question: choose() was called {len(player.questions)} time(s)")
    return player.questions[number - 1]


def expect_question(got, hand, top, allowed):
    wanted = Question(hand.split(), top, allowed.split())
    expect_that(got, got == wanted, repr(wanted))


def choices_in(play, deck, count, **rules):
    """Plays a game, and gives "Ann:3H Bo:3S" if Ann was asked and chose 3H, and then Bo 3S.

    Each player chooses the first card that is allowed.
    """
    choices = []
    play(deck, [WatchedPlayer(name, choices) for name in NAMES[:count]], ScriptedConsole(), **rules)
    return Text(" ".join(choices) or "nobody was asked")


class Meddler(ScriptedPlayer):
    """A player who chooses a card as usual, and then calls `meddle` with the lists that it got."""

    def __init__(self, name, meddle):
        super().__init__(name)
        self._meddle = meddle

    def choose(self, hand, top, allowed):
        # A turn may hold a whole other game, so an endless one would take seconds to time out.
        if len(self.questions) >= MOST_TURNS_EACH:
            raise Endless(f"it was still calling choose() after {MOST_TURNS_EACH} turns")
        card = super().choose(hand, top, allowed)
        return self._meddle(hand, allowed) or card


def questions_put_to(group):
    """Every question that these players were asked, one to a line."""
    return Lines(
        f"player {number}: {question}"
        for number, player in enumerate(group, start=1)
        for question in player.questions
    )


class SameColour:
    """A variant: red goes on red and black on black. Every card counts 1."""

    hand_size = 3

    def fits(self, card, top):
        return (card[-1] in "DH") == (top[-1] in "DH")

    def points(self, card):
        return 1


class NewSuitEachTime:
    """A variant: the suit must change. A heart counts 25, and any other card -1."""

    def __init__(self, hand_size):
        self.hand_size = hand_size

    def fits(self, card, top):
        return card[-1] != top[-1]

    def points(self, card):
        return 25 if card.endswith("H") else -1


class OnlyUpwards(SameColour):
    """A variant for number cards: each must be higher than the top card."""

    def fits(self, card, top):
        return int(card[:-1]) > int(top[:-1])


# The seed of the deck, the number of players, and every choice of the game.
WHOLE_GAMES = [
    (
        9,
        2,
        "Ann:QC Ann:3C Bo:3S Bo:5S Bo:9S Bo:9D Ann:JD Bo:AD Ann:AH Bo:4H Ann:2H Ann:10H Bo:10C "
        "Ann:8C Ann:AC Ann:6C Bo:6D Bo:KD Bo:8D Bo:2D",
    ),
    (
        21,
        3,
        "Ann:6D Bo:5D Cy:JD Ann:QD Cy:8D Ann:4D Ann:4H Bo:7H Cy:10H Bo:9H Cy:9C Ann:AC Bo:JC "
        "Ann:2C Bo:3C Ann:10C",
    ),
    (
        5,
        4,
        "Bo:AC Cy:6C Di:JC Ann:KC Bo:10C Ann:9C Bo:9D Cy:8D Di:5D Ann:KD Bo:7D Cy:6D Ann:6H "
        "Cy:QH Di:3H Ann:8H Bo:10H Di:KH Ann:AH",
    ),
]
WHOLE_GAMES_WITH_ACTION_CARDS = [
    (
        270,
        2,
        "Ann:2H Ann:AH Bo:8H Bo:JH Bo:8S Ann:3S Bo:AS Bo:AD Ann:QD Ann:7D Bo:JD Bo:2D Ann:10D "
        "Bo:10S Ann:10C Bo:9C Ann:3C Ann:6C Bo:6H Ann:QH Bo:4H Ann:10H",
    ),
    (
        57,
        3,
        "Ann:8C Bo:QC Ann:QS Bo:10S Cy:9S Ann:AS Bo:AC Cy:2C Ann:2H Cy:7H Ann:10H Bo:8H Cy:KH "
        "Bo:KC Bo:JC Cy:JH Bo:6H Cy:QH Ann:QD Bo:4D Cy:9D",
    ),
    (
        75,
        4,
        "Ann:8D Bo:5D Cy:QD Bo:9D Ann:10D Di:8S Cy:QS Di:10S Ann:JS Di:JC Cy:5C Ann:7C Di:2C "
        "Bo:2H Di:JH Cy:10H Di:KH",
    ),
]
