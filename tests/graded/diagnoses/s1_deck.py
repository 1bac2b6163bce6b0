from oopdeck.checks import diagnosis

from ..card_tools import SYMBOLS, cards
from ..test_s1_deck import student
from .common import refuses


def values():
    return [student.Card("♥", symbol).value for symbol in SYMBOLS]


@diagnosis("1.1", "1.2", "1.3", "1.4", "1.5", "1.6")
def court_cards_as_numbers(failure):
    """The court cards and the ace have numbers for symbols. A symbol is what is printed on the
    card, "J", "Q", "K" or "A"; the numbers 11 to 14 are their values."""
    if refuses(student.Card, "♥", "J"):
        return not refuses(student.Card, "♥", "11") or not refuses(student.Card, "♥", 11)
    if str(student.Card("♥", "J").symbol) == "11":
        return True
    if isinstance(failure.got, ValueError):
        refused = failure.frames[-1][0].f_locals.get("symbol")
        return refused in ("11", 11) and failure.about.startswith("CardGame")
    return False


@diagnosis("test_unknown_suit_is_refused", "test_unknown_symbol_is_refused", at=r"^(?!for ).* in ")
def in_a_string_finds_substrings(failure):
    """On a string, `in` finds any piece of it, even the empty one. In a tuple or a list, it
    matches only whole items."""
    if failure.check == "test_unknown_suit_is_refused":
        pieces = [one + two for one in "♥♣♦♠" for two in "♥♣♦♠ ,"]
        is_taken = not all(refuses(student.Card, piece, "A") for piece in pieces)
        return is_taken and refuses(student.Card, "x", "A") and not refuses(student.Card, "", "A")
    is_taken = not all(refuses(student.Card, "♥", piece) for piece in ("1", "23", "JQ"))
    return is_taken and refuses(student.Card, "♥", "x") and not refuses(student.Card, "♥", "")


@diagnosis("1.2")
def ace_is_low(failure):
    """The ace counts as 1 here. In this course it is the highest card, one above the king."""
    return values()[-1] == 1 and values()[0] == 2


@diagnosis("1.2", at=r"(return|=|:) 10\b")
def court_cards_are_ten(failure):
    """The court cards all count 10, as in Blackjack. Here each is one more than the last."""
    return values()[9:12] == [10, 10, 10]


@diagnosis("1.3")
def no_str_method(failure):
    """Card has no __str__, so Python uses a default text that only names the class. Define it, and
    return the text."""
    return (student.Card.__str__, student.Card.__repr__) == (object.__str__, object.__repr__)


@diagnosis("test_same_cards_are_equal", "test_equal_cards_hash_alike")
def no_eq_method(failure):
    """Without __eq__, == asks whether two things are the same object. Define it, to compare what is
    on the cards."""
    return student.Card.__eq__ is object.__eq__


@diagnosis("test_other_cards_are_not_equal", at=r"^return (?!NotImpl|False)")
def eq_always_true(failure):
    """__eq__ finds every two cards equal. It must compare what is on self with what is on other."""
    return student.Card("♥", "Q") == student.Card("♠", "2")


@diagnosis("test_other_cards_are_not_equal", at=r"^return (?!NotImpl|False)")
def eq_needs_only_one_match(failure):
    """Cards count as equal when only the suit, or only the symbol, is the same. Both must be."""
    queen = student.Card("♥", "Q")
    return queen == student.Card("♠", "Q") or queen == student.Card("♥", "2")


@diagnosis("test_equal_cards_hash_alike", about="Card")
def eq_without_hash(failure):
    """A class that defines __eq__ loses its __hash__, so its objects cannot go in a set. Define
    __hash__ too, from the same attributes that __eq__ compares."""
    return student.Card.__hash__ is None


@diagnosis("test_equal_cards_hash_alike")
def hash_differs_for_equal_cards(failure):
    """Two equal cards get different hashes. Calculate the hash from exactly what __eq__ compares,
    and not from which object this is."""
    return failure.got is False


@diagnosis("test_games_do_not_share_a_deck", at=r"_deck_of_cards\b.*= [A-Z_]+$|=\[")
def one_list_for_every_game(failure):
    """Every game gets the same list. One made outside __init__, or as a default argument, is made
    only once: each game needs its own copy."""
    return student.CardGame("one")._deck_of_cards is student.CardGame("two")._deck_of_cards


@diagnosis("test_new_deck_has_the_52_cards", at=r"append\(|\+=| for .* for ")
def deck_is_not_of_cards(failure):
    """The deck holds plain texts or pairs, and it must hold Card objects. For each suit and symbol,
    call Card, and add the object that it makes."""
    deck = student.CardGame("test")._deck_of_cards
    return isinstance(deck, list) and {type(item) for item in deck} in ({str}, {tuple})


@diagnosis("test_no_cards_make_an_empty_deck", at=r"\b(if|or|not)\b")
def empty_list_taken_for_none(failure):
    """An empty list counts as false, so `if`, `not` and `or` treat it as "no cards given". Ask
    whether the argument `is None`."""
    one_card = student.CardGame("test", cards("2♥"))
    return len(student.CardGame("test", [])._deck_of_cards) == 52 > len(one_card._deck_of_cards)


@diagnosis("test_game_copies_the_given_cards", at=r"= cards\b")
def given_list_is_not_copied(failure):
    """Assigning a list does not copy it: the game and its caller now have two names for one list.
    Make a new list from the given one."""
    mine = cards("K♥ 2♣")
    return student.CardGame("test", mine)._deck_of_cards is mine


@diagnosis("test_get_deck_returns_a_new_list", at=r"^return")
def real_list_is_handed_out(failure):
    """get_deck() returns the deck itself. Returning a list does not copy it: build a new one with
    the same cards."""
    game = student.CardGame("test")
    return game.get_deck() is game._deck_of_cards
