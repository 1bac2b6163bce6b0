"""Makes and compares cards for the suites, by their fields and never by their `==`."""

from contextlib import suppress
from random import Random

from oopdeck.checks import (
    StudentCode,
    Text,
    backstage,
    expect_that,
    replace,
    seen_through,
    trace_note,
)

SUITS = ["♥", "♣", "♦", "♠"]
SYMBOLS = "2 3 4 5 6 7 8 9 10 J Q K A".split()
FULL_DECK = " ".join(symbol + suit for suit in SUITS for symbol in SYMBOLS)
FACES = FULL_DECK.split()

student = StudentCode("s1_deck", card="Card")


@backstage
def cards(written):
    """A new list of your Cards, one for each word of the text."""
    make = student.Card
    return [make(face[-1], face[:-1]) for face in written.split()]


@backstage
def is_card(thing):
    return isinstance(thing, student.Card) or (hasattr(thing, "suit") and hasattr(thing, "symbol"))


@backstage
def face(card):
    """The card as text: its symbol, then its suit.

    Anything that is no card is left as it is.
    """
    return Text(f"{card.symbol}{card.suit}") if is_card(card) else card


@backstage
def faces(deck):
    """A list of cards as one text, with the top card first.

    Anything that is no such list is left as it is.
    """
    if not isinstance(deck, list):
        return Text(f"one card, {face(deck)}, not a list") if is_card(deck) else deck
    try:
        return Text(" ".join([f"{card.symbol}{card.suit}" for card in deck]) or "[]")
    except AttributeError:
        return [face(thing) for thing in deck]


@seen_through(face)
def expect_card(card, written):
    expect_that(face(card), is_card(card) and face(card) == written, written)


@seen_through(faces)
def expect_cards(deck, written):
    got = faces(deck)
    expect_that(got, isinstance(deck, list) and got == (written or "[]"), written or "[]")


@seen_through(faces)
def expect_cards_in_any_order(deck, written):
    got = faces(deck)
    same = isinstance(got, Text) and sorted(got.split()) == sorted(written.split())
    wanted = "each of the 52 cards once" if written == FULL_DECK else written
    expect_that(got, isinstance(deck, list) and same, f"{wanted}, in any order")


def expect_faces(got, wanted, in_any_order=False):
    """`got` is from face() or faces(), and `wanted` a list such as ["K♥"]. Returns got's list."""
    listed = got.removeprefix("[]").split() if type(got) is Text else None
    if listed != wanted:
        is_right = in_any_order and listed is not None and sorted(listed) == sorted(wanted)
        description = " ".join(wanted) or "[]"
        expect_that(got, is_right, f"{description}, in any order" if in_any_order else description)
    return listed


def keep_the_order_when_shuffling(game_class):
    """After each shuffle_deck(), the cards go back to their old order, so the game is known."""
    if hasattr(getattr(game_class, "shuffle_deck", None), "keeps_the_order"):
        return

    def shuffle_and_put_back(shuffle_deck, game, *arguments, **named):
        before = list(game._deck_of_cards)
        shuffle_deck(game, *arguments, **named)
        trace_note("The check puts the cards back in their order, to know what is coming.")
        game._deck_of_cards[:] = before
        return list(before)

    replace(game_class, "shuffle_deck", shuffle_and_put_back)
    with suppress(AttributeError):  # there may be no such method
        game_class.shuffle_deck.keeps_the_order = True


def random_hands(seed, sizes):
    """Written hands of these sizes. A card may come twice."""
    chance = Random(seed)
    return [" ".join(chance.choices(FACES, k=size)) for size in sizes]


def without_a_snap(chance, size):
    """A written hand in which no two cards have the same symbol."""
    return " ".join(symbol + chance.choice(SUITS) for symbol in chance.sample(SYMBOLS, size))


def ending_in_a_snap(chance, size):
    """A written hand in which only the last two cards have the same symbol."""
    written = without_a_snap(chance, size - 1)
    return f"{written} {written.split()[-1][:-1]}{chance.choice(SUITS)}"
