"""Stage 1: a card, and a game with a deck."""

from contextlib import suppress
from itertools import combinations

from oopdeck.checks import (
    Story,
    StudentCode,
    check,
    expect,
    expect_error,
    expect_read_only,
    expect_that,
    explore,
    remark,
)

from .card_tools import (
    FULL_DECK,
    SUITS,
    SYMBOLS,
    cards,
    expect_cards,
    expect_cards_in_any_order,
    expect_faces,
    faces,
    random_hands,
)

student = StudentCode("s1_deck", card="Card", card_game="CardGame")

EVERY_CARD = [(suit, symbol) for suit in SUITS for symbol in SYMBOLS]


def remark_on_comparing_with_other_things(card):
    for other in [None, "Q♥", 12]:
        try:
            card.__eq__(other)
        except Exception as error:
            remark(
                f"card == {other!r} stops with {type(error).__name__}, where Python's own objects "
                "give False. Before you use `other`, find out whether it is a Card.",
                about="Card.__eq__",
            )
            return


def remark_on_a_constant_hash():
    with suppress(Exception):
        first = hash(student.Card(*EVERY_CARD[0]))
        if all(hash(student.Card(*face)) == first for face in EVERY_CARD):
            remark(
                "Every card has the same hash. That is allowed, but a set or a dict must then "
                "compare a card with all the others to find it. Calculate the hash from what "
                "__eq__ compares.",
                about="Card.__hash__",
            )


@check("1.1")
def test_card_keeps_its_suit_and_symbol():
    """A card keeps its suit and its symbol"""
    for suit, symbol in EVERY_CARD:
        card = student.Card(suit, symbol)
        expect(card.suit, suit)
        expect(card.symbol, symbol)


@check("1.1")
def test_each_card_has_its_own_face():
    """Making a second card leaves the first as it was

    Encapsulation: each object holds its own state. What is kept on the class is shared by all.
    """
    first = student.Card("♥", "Q")
    student.Card("♠", "3")
    expect(first.suit, "♥")
    expect(first.symbol, "Q")


@check("1.1")
def test_unknown_suit_is_refused():
    """Anything but the four suits raises ValueError"""
    for suit in ["hearts", "H", "♡", "", "♥♣", "♥ ", "A", None, 1]:
        with expect_error(ValueError):
            student.Card(suit, "A")


@check("1.1")
def test_unknown_symbol_is_refused():
    """Anything but the thirteen symbols raises ValueError"""
    for symbol in ["1", "11", "14", "0", "T", "a", "ace", "", "JQ", "23", "02", " 2", 10, None]:
        with expect_error(ValueError):
            student.Card("♥", symbol)


@check("1.1", about="Card.suit")
def test_suit_and_symbol_are_read_only():
    """The suit and the symbol cannot be assigned

    Encapsulation: if other code could assign them, it could make a card that the constructor
    would have refused.
    """
    card = student.Card("♥", "Q")
    expect_read_only(card, "suit", "♠")
    expect_read_only(card, "symbol", "2")


@check("1.2")
def test_values_run_from_2_to_14():
    """Values run from 2 for a two up to 14 for an ace"""
    for suit in SUITS:
        for value, symbol in enumerate(SYMBOLS, start=2):
            expect(student.Card(suit, symbol).value, value)


@check("1.2")
def test_value_is_read_only():
    """The value cannot be assigned

    Encapsulation: the value follows from the symbol, and after an assignment they might not agree.
    """
    card = student.Card("♥", "Q")
    expect_read_only(card, "value", 2)


@check("1.3")
def test_text_holds_symbol_and_suit():
    """str(card) contains the symbol and the suit"""
    for suit, symbol in reversed(EVERY_CARD):
        text = str(student.Card(suit, symbol))
        expect_that(text, symbol in text and suit in text, f"text that holds {symbol} and {suit}")


@check("1.4")
def test_same_cards_are_equal():
    """Cards with the same suit and symbol are equal"""
    expect(student.Card("♥", "Q") == student.Card("♥", "Q"), True)
    expect(student.Card("♥", "Q") != student.Card("♥", "Q"), False)
    expect(student.Card("♠", "10") == student.Card(chr(0x2660), str(10)), True)


@check("1.4")
def test_other_cards_are_not_equal():
    """Cards that differ in suit or in symbol are not equal"""
    for suit, other_suit in combinations(SUITS, 2):
        expect(student.Card(suit, "Q") == student.Card(other_suit, "Q"), False)
    for symbol, other_symbol in combinations(SYMBOLS, 2):
        expect(student.Card("♥", symbol) == student.Card("♥", other_symbol), False)
    expect(student.Card("♥", "Q") == student.Card("♠", "2"), False)
    expect(student.Card("♥", "Q") != student.Card("♠", "Q"), True)
    remark_on_comparing_with_other_things(student.Card("♥", "Q"))


@check("1.4", about="Card.__hash__")
def test_equal_cards_hash_alike():
    """Equal cards have the same hash"""
    one, other = student.Card("♠", "10"), student.Card("♠", str(10))
    expect(hash(one) == hash(other), True)
    remark_on_a_constant_hash()


@check("1.5")
def test_game_keeps_its_name():
    """A game keeps its name"""
    game = student.CardGame("Gin Rummy")
    student.CardGame("Whist")
    expect(game.name, "Gin Rummy")


@check("1.5")
def test_new_deck_has_the_52_cards():
    """A new game's _deck_of_cards is a list of the 52 different cards"""
    game = student.CardGame("test")
    expect_cards_in_any_order(game._deck_of_cards, FULL_DECK)
    expect(all(isinstance(card, student.Card) for card in game._deck_of_cards), True)


@check("1.5")
def test_given_cards_become_the_deck():
    """Given cards become the deck, the first on top"""
    game = student.CardGame("test", cards=cards("K♥ 2♣ 3♥ 2♣ 9♠"))
    expect_cards(game._deck_of_cards, "K♥ 2♣ 3♥ 2♣ 9♠")
    for written in random_hands(seed=15, sizes=[1, 6, 20]):
        game = student.CardGame("test", cards(written))
        expect_cards(game._deck_of_cards, written)


@check("1.5")
def test_no_cards_make_an_empty_deck():
    """An empty list gives an empty deck, and None a full one"""
    expect_cards(student.CardGame("test", [])._deck_of_cards, "")
    expect_cards_in_any_order(student.CardGame("test", None)._deck_of_cards, FULL_DECK)


@check("1.5")
def test_game_copies_the_given_cards():
    """The game keeps its own copy of the given cards

    Encapsulation: if the game shares the caller's list, a change by one of them is a
    surprise for the other.
    """
    mine = cards("K♥ 2♣")
    game = student.CardGame("test", mine)
    expect_cards(mine, "K♥ 2♣")
    mine.clear()
    expect_cards(game._deck_of_cards, "K♥ 2♣")


@check("1.5")
def test_games_do_not_share_a_deck():
    """Changing one game's deck changes no other

    Encapsulation: each game needs a deck of its own, or a card dealt in one is gone from all.
    """
    first, second = student.CardGame("first"), student.CardGame("second")
    first._deck_of_cards.clear()
    expect_cards_in_any_order(second._deck_of_cards, FULL_DECK)
    expect_cards_in_any_order(student.CardGame("third")._deck_of_cards, FULL_DECK)


@check("1.6")
def test_get_deck_lists_the_cards_top_first():
    """get_deck() returns the cards that are in _deck_of_cards now, top first"""
    game = student.CardGame("test")
    game._deck_of_cards = cards("K♥ 2♣ 3♥")
    expect_cards(game.get_deck(), "K♥ 2♣ 3♥")
    game._deck_of_cards.pop(0)
    expect_cards(game.get_deck(), "2♣ 3♥")
    game._deck_of_cards.clear()
    expect_cards(game.get_deck(), "")


@check("1.6")
def test_get_deck_returns_a_new_list():
    """Changing the list from get_deck() does not change the game

    Encapsulation: whoever is handed the real list can add and remove cards without the game
    knowing.
    """
    game = student.CardGame("test")
    game._deck_of_cards = cards("K♥ 2♣ 3♥")
    deck = game.get_deck()
    expect_cards(deck, "K♥ 2♣ 3♥")
    deck.clear()
    expect_cards(game.get_deck(), "K♥ 2♣ 3♥")


class CopiesOfADeck(Story):
    def begin(self, written):
        self.game = self.do(lambda: student.CardGame("test"))
        self.game._deck_of_cards = self.do(lambda: cards(written))
        self.deck = written.split()

    def get(self):
        expect_faces(self.do(lambda: faces(self.game.get_deck())), self.deck)

    def clear_a_copy(self):
        self.do(lambda: self.game.get_deck().clear())
        expect_faces(self.look(lambda: faces(self.game._deck_of_cards)), self.deck)

    def reverse_a_copy(self):
        self.do(lambda: self.game.get_deck().reverse())
        expect_faces(self.look(lambda: faces(self.game._deck_of_cards)), self.deck)

    def reverse(self):
        self.do(lambda: self.game._deck_of_cards.reverse())
        self.deck.reverse()


@check("1.6")
def test_get_deck_in_any_order_of_events():
    """get_deck() stays right, whatever was done before"""
    operations = [("get",), ("clear_a_copy",), ("reverse_a_copy",), ("reverse",)]
    explore(CopiesOfADeck, operations, [(hand,) for hand in random_hands(16, [3, 5])])
