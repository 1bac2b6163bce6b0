"""Stage 2: dealing, sorting and shuffling."""

from itertools import pairwise

from oopdeck.checks import (
    Story,
    StudentCode,
    Text,
    check,
    expect,
    expect_error,
    expect_that,
    explore,
    pass_real_time,
    seen_through,
)

from .card_tools import (
    FULL_DECK,
    SUITS,
    SYMBOLS,
    cards,
    expect_card,
    expect_cards,
    expect_cards_in_any_order,
    expect_faces,
    face,
    faces,
    random_hands,
)

student = StudentCode("s2_dealing", dealing="CardGame EmptyDeckError")
earlier = StudentCode("s1_deck", card_game="CardGame")

# A fair shuffle gives each order of 4 cards 1 time in 24. Even if one came only 1 time in 100,
# the chance that these tries miss any would be below 24 * 0.99 ** 3000, or 2 in a trillion.
MOST_SHUFFLES = 3000
ONE_OF_EACH_SYMBOL = "J♦ 3♥ A♣ 10♠ 7♥ K♦ 2♠ 9♣ Q♥ 5♦ 8♠ 4♣ 6♥"
JUMBLED_DECK = " ".join(FULL_DECK.split()[n * 23 % 52] for n in range(52))
DEAL = [("deal",)]
BY_NUMBER = [("sort_by_number",)]
INTO_SUITS = [("sort_into_suits",)]
SHUFFLE = [("shuffle",)]


def hands(seed, *sizes):
    return [(written,) for written in random_hands(seed, sizes)]


@seen_through(faces)
def expect_rising_values(deck, written):
    expect_cards_in_any_order(deck, written)
    values = [SYMBOLS.index(card.symbol) for card in deck]
    expect_that(faces(deck), values == sorted(values), "values that never go down")


def by_value(written):
    return SYMBOLS.index(written[:-1])


def by_suit(written):
    return SUITS.index(written[-1]), by_value(written)


class Dealing(Story):
    """`self.deck` is what the game's deck should be."""

    def begin(self, written):
        self.game = self.do(lambda: student.CardGame("test", cards(written)))
        self.deck = written.split()

    def deal(self):
        if self.deck:
            expect_faces(self.do(lambda: face(self.game.deal_card())), [self.deck.pop(0)])
        else:
            with expect_error(student.EmptyDeckError):
                self.do(lambda: self.game.deal_card())
        self.expect_the_deck()

    def sort_by_number(self):
        got = self.do(lambda: faces(self.game.sort_deck_in_number_order()))
        self.deck = expect_faces(got, self.deck, in_any_order=True)
        values = [by_value(card) for card in self.deck]
        expect_that(got, values == sorted(values), "values that never go down")
        self.expect_the_deck()

    def sort_into_suits(self):
        self.deck.sort(key=by_suit)
        expect_faces(self.do(lambda: faces(self.game.sort_deck_into_suits())), self.deck)
        self.expect_the_deck()

    def shuffle(self):
        """A fair shuffle leaves 5 different cards unmoved 8 times running once in 10 ** 16."""
        before = list(self.deck)
        for _ in range(8):
            got = self.do(lambda: faces(self.game.shuffle_deck()))
            self.deck = expect_faces(got, self.deck, in_any_order=True)
            self.expect_the_deck()
            if self.deck != before or len(set(before)) < 5:
                return
            pass_real_time(1)
        expect_that(
            self.look(lambda: faces(self.game.get_deck())), False, "another order, after 8 shuffles"
        )

    def expect_the_deck(self):
        expect_faces(self.look(lambda: faces(self.game.get_deck())), self.deck)


@check("2.1")
def test_deal_returns_the_top_card():
    """deal_card() returns the top card"""
    game = student.CardGame("test", cards("K♥ 2♣ 3♥"))
    expect_card(game.deal_card(), "K♥")


@check("2.1")
def test_deal_removes_the_card():
    """Dealing removes that card, and no other, down to the last one"""
    game = student.CardGame("test", cards("K♥ 2♣ K♥"))
    game.deal_card()
    expect_cards(game.get_deck(), "2♣ K♥")
    expect_card(game.deal_card(), "2♣")
    expect_card(game.deal_card(), "K♥")
    expect_cards(game.get_deck(), "")


@check("2.1")
def test_empty_deck_raises():
    """Dealing from an empty deck raises EmptyDeckError, a kind of IndexError"""
    game = student.CardGame("test", [])
    with expect_error(student.EmptyDeckError):
        game.deal_card()
    expect_cards(game.get_deck(), "")
    expect(issubclass(student.EmptyDeckError, IndexError), True)


@check("2.1", about="CardGame")
def test_game_extends_stage_1():
    """This CardGame is all that stage 1's is, and more

    Inheritance: the class extends stage 1's, so that nothing from there is written twice.
    """
    game = student.CardGame("Rummy")
    game.deal_card()
    expect(isinstance(game, earlier.CardGame), True)
    expect(game.name, "Rummy")
    expect(len(game.get_deck()), 51)


@check("2.1")
def test_dealing_from_any_deck():
    """Any deck is dealt from the top, to its end and past it"""
    explore(Dealing, DEAL, hands(21, 1, 4, 7), length=7)


@check("2.2")
def test_number_sort_puts_the_lowest_first():
    """The deck is left in order of value, lowest first"""
    game = student.CardGame("test", cards("K♥ 10♠ A♥ 2♦ Q♣ 9♥"))
    game.sort_deck_in_number_order()
    expect_cards(game.get_deck(), "2♦ 9♥ 10♠ Q♣ K♥ A♥")


@check("2.2")
def test_number_sort_keeps_every_card():
    """Any deck can be sorted, and keeps exactly its cards"""
    for written in ["5♠ 3♥ 5♥ 3♥ 5♣", "7♦", JUMBLED_DECK]:
        game = student.CardGame("test", cards(written))
        game.sort_deck_in_number_order()
        expect_rising_values(game.get_deck(), written)


@check("2.2")
def test_number_sort_returns_a_copy():
    """The sorted deck is returned, as a new list

    Encapsulation: as with get_deck(), the caller gets a copy, and the real list stays inside.
    """
    game = student.CardGame("test", cards("K♥ 2♣ 3♥"))
    deck = game.sort_deck_in_number_order()
    expect_cards(deck, "2♣ 3♥ K♥")
    deck.clear()
    expect_cards(game.get_deck(), "2♣ 3♥ K♥")
    expect_cards(student.CardGame("test", []).sort_deck_in_number_order(), "")


@check("2.2")
def test_number_sort_in_any_order_of_events():
    """Any deck is sorted by number, whatever was done before"""
    explore(Dealing, BY_NUMBER, hands(22, 9, 3, 6, 14), others=DEAL, length=3)


@check("2.3")
def test_suit_sort_orders_the_suits():
    """The deck is left as hearts, clubs, diamonds, spades"""
    game = student.CardGame("test", cards("2♠ 3♦ 5♥ 4♣"))
    game.sort_deck_into_suits()
    expect_cards(game.get_deck(), "5♥ 4♣ 3♦ 2♠")


@check("2.3")
def test_suit_sort_orders_each_suit():
    """Each suit runs from 2 to ace"""
    for before, after in [
        ("K♥ 2♣ 3♥", "3♥ K♥ 2♣"),
        ("A♠ 10♠ 9♠ K♠ Q♠", "9♠ 10♠ Q♠ K♠ A♠"),
        ("4♦ 2♦ 4♦", "2♦ 4♦ 4♦"),
        (JUMBLED_DECK, FULL_DECK),
    ]:
        game = student.CardGame("test", cards(before))
        game.sort_deck_into_suits()
        expect_cards(game.get_deck(), after)


@check("2.3")
def test_suit_sort_returns_a_copy():
    """The sorted deck is returned, as a new list

    Encapsulation: as with get_deck(), the caller gets a copy, and the real list stays inside.
    """
    game = student.CardGame("test", cards("2♣ K♥"))
    deck = game.sort_deck_into_suits()
    expect_cards(deck, "K♥ 2♣")
    deck.clear()
    expect_cards(game.get_deck(), "K♥ 2♣")
    expect_cards(student.CardGame("test", []).sort_deck_into_suits(), "")


@check("2.3")
def test_suit_sort_in_any_order_of_events():
    """Any deck is sorted into suits, whatever was done before"""
    explore(Dealing, INTO_SUITS, hands(23, 10, 4, 7, 15), others=DEAL + BY_NUMBER, length=3)


@check("2.4")
def test_shuffle_keeps_every_card():
    """Any deck can be shuffled, and keeps exactly its cards"""
    for written in ["K♥ 2♣ 3♥ 2♣ 9♠", "7♦", FULL_DECK]:
        game = student.CardGame("test", cards(written))
        game.shuffle_deck()
        expect_cards_in_any_order(game.get_deck(), written)


@check("2.4")
def test_shuffle_returns_a_copy():
    """The shuffled deck is returned, as a new list

    Encapsulation: as with get_deck(), the caller gets a copy, and the real list stays inside.
    """
    game = student.CardGame("test", cards(ONE_OF_EACH_SYMBOL))
    deck = game.shuffle_deck()
    order = faces(game.get_deck())
    expect_cards(deck, order)
    deck.clear()
    expect_cards(game.get_deck(), order)
    expect_cards(student.CardGame("test", []).shuffle_deck(), "")


def shuffles_of(written):
    """The orders that new games of these cards are shuffled into, one after another."""
    deck = cards(written)
    for _ in range(MOST_SHUFFLES):
        pass_real_time(1)
        game = student.CardGame("test", list(deck))
        game.shuffle_deck()
        yield faces(game.get_deck())


def orders_reached(written, wanted):
    """How many different orders come up when these cards are shuffled many times.

    It stops counting at `wanted`.
    """
    seen = set()
    for order in shuffles_of(written):
        seen.add(str(order))
        if len(seen) == wanted:
            break
    return len(seen)


@check("2.4")
def test_shuffle_can_give_every_order():
    """Over many shuffles, four cards come in all 24 orders"""
    expect(orders_reached("2♥ 3♣ 4♦ 5♠", wanted=24), 24)
    expect(orders_reached("2♥ 3♣", wanted=2), 2)


def what_shuffles_never_do(written):
    """A list of things that a fair shuffle often does, but that 100 of your shuffles never did."""
    start = written.split()
    neighbours = set(pairwise(start))
    never = {"move every card", "part the neighbours", "mix the top half with the bottom"}
    unmoved = set(range(len(start)))
    for _, order in zip(range(100), shuffles_of(written), strict=False):
        now = str(order).split()
        unmoved -= {place for place, card in enumerate(now) if start[place : place + 1] != [card]}
        if not unmoved:
            never.discard("move every card")
        if len(neighbours & {*pairwise(now), *pairwise(now[::-1])}) < len(start) / 4:
            never.discard("part the neighbours")
        if 8 < len(set(now[:26]) & set(start[26:])) < 18:
            never.discard("mix the top half with the bottom")
        if not never:
            break
    return [Text(thing) for thing in sorted(never)]


@check("2.4")
def test_shuffle_mixes_a_whole_deck():
    """A shuffle mixes the whole of a full deck"""
    expect(what_shuffles_never_do(FULL_DECK), [])


@check("2.4")
def test_shuffle_in_any_order_of_events():
    """Shuffling, sorting and dealing can come in any order"""
    explore(Dealing, SHUFFLE, hands(24, 8, 9), others=DEAL + BY_NUMBER + INTO_SUITS, length=5)
