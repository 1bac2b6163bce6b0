from oopdeck.checks import diagnosis

from ..card_tools import FULL_DECK, cards, face, faces
from ..test_s2_dealing import shuffles_of, student


def after(method, written):
    """What the method returns, and the deck that it leaves."""
    game = student.CardGame("test", cards(written))
    return getattr(game, method)(), faces(game._deck_of_cards)


def method_of(failure):
    return failure.about.partition(".")[2]


@diagnosis("2.1", at=r"\[0\]|pop")
def card_stays_in_the_deck(failure):
    """The top card is returned but stays in the deck. Remove it from self._deck_of_cards itself,
    and not from a copy such as get_deck() gives."""
    card, deck = after("deal_card", "K♥ 2♣ 3♥")
    return (face(card), deck) == ("K♥", "K♥ 2♣ 3♥")


@diagnosis("2.1", at=r"^del |pop|remove|\[1:\]")
def removes_before_looking(failure):
    """The top card is removed first, so the one that is returned is the card beneath it. Keep the
    top card in a variable before you remove it."""
    card, deck = after("deal_card", "K♥ 2♣ 3♥")
    return (face(card), deck) == ("2♣", "2♣ 3♥")


@diagnosis("2.2", "2.3", "2.4", at=r"^return")
def new_order_is_not_stored(failure):
    """A reordered list is returned, but the deck itself keeps another order. Store the new list in
    self._deck_of_cards, and then return a copy of it."""
    start = "K♠ 9♦ A♥ 2♣ 7♠ 3♥ J♦ 5♣ Q♥ 4♠ 8♦ 6♣ 10♥ 2♠ 3♦"
    returned, deck = after(method_of(failure), start)
    is_reordered = isinstance(returned, list) and faces(returned) not in (start, deck)
    return is_reordered and len(returned) > 1 and set(faces(returned).split()) <= set(deck.split())


@diagnosis("2.2", "2.3", "2.4", at=r"Card(Game)?\(|__init__")
def deck_is_rebuilt(failure):
    """A whole new deck is built, so cards that were dealt come back. Reorder only the cards that
    are in the deck now."""
    return len(after(method_of(failure), "K♥ 2♣")[1].split()) == 52


@diagnosis("2.2", "2.3", at=r"\w\[.*\] *=[^=]|set\(|\{")
def equal_values_are_lost(failure):
    """Of the cards that have the same value, only one is left. A dictionary keeps one item for each
    key, and a set one of each kind, so neither can hold a whole deck by value."""
    kept = [len(after(method_of(failure), deck)[1].split()) for deck in ("7♥ 9♣ 2♦", "7♥ 7♣ 2♦")]
    return kept == [3, 2] and any(map(failure.uses, ("{", "dict(", "set(")))


@diagnosis("2.2", at=r"^(for|while) ")
def sort_stops_too_soon(failure):
    """The sort stops too soon: the deck is in order only after several calls. One pass through the
    deck puts only one card in its place. Repeat the pass until no card needs to move."""
    game = student.CardGame("test", cards("K♥ 9♣ 7♦ 4♠ 2♥"))
    decks = []
    for _ in range(6):
        game.sort_deck_in_number_order()
        decks.append(faces(game._deck_of_cards))
    return decks[0] != decks[-2] == decks[-1] == "2♥ 4♠ 7♦ 9♣ K♥"


@diagnosis("2.3", at=r"key=")
def suit_sort_ignores_value(failure):
    """The suits are grouped, but the cards within a suit kept their old order. Sort by value
    first and then group by suit, or use a key that has both."""
    kept_order = after("sort_deck_into_suits", "K♥ 2♣ 3♥ 9♥")[1] in ("K♥ 3♥ 9♥ 2♣", "2♣ K♥ 3♥ 9♥")
    return kept_order and failure.check == "test_suit_sort_orders_each_suit"


@diagnosis("2.3", at=r"key=|\.suit")
def suits_sorted_as_text(failure):
    """The suits are in the order of their character codes, which begins with spades. Sort by each
    suit's position in a tuple that has them in the right order."""
    return after("sort_deck_into_suits", "2♥ 2♣ 2♦ 2♠")[1] == "2♠ 2♣ 2♥ 2♦"


@diagnosis("test_shuffle_keeps_every_card", at=r"choice|sample|rand")
def cards_are_drawn_again(failure):
    """After a shuffle, some cards are in the deck twice and others are gone. A card that has
    been picked can be picked again: take it out of the old list, or use random.shuffle()."""
    deck = after("shuffle_deck", FULL_DECK)[1].split()
    return len(deck) == 52 > len(set(deck))


def some_orders(written, count=30):
    orders = zip(range(count), shuffles_of(written), strict=False)
    return {str(order) for _, order in orders}


@diagnosis(
    "test_shuffle_can_give_every_order", "test_shuffle_mixes_a_whole_deck", at=r"\[.*:.*\]|reverse"
)
def shuffle_only_cuts_or_reverses(failure):
    """The cards keep their neighbours: this only cuts or reverses the deck. In a shuffle, any card
    must be able to move to any place. The random module can help."""
    start = FULL_DECK.split()[:9]
    ring = " ".join(start * 2), " ".join(start[::-1] * 2)
    orders = some_orders(" ".join(start))
    return orders != {" ".join(start)} and all(any(o in r for r in ring) for o in orders)
