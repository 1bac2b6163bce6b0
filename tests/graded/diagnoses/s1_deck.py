from oopdeck.checks import diagnosis

from ..card_tools import FULL_DECK, SUITS, SYMBOLS, cards, faces
from ..test_s1_deck import student
from .common import can_assign, is_kept_on_the_class, refuses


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


@diagnosis("test_each_card_has_its_own_face")
def state_on_the_class(failure):
    """The suit or the symbol is kept on the class, where every card shares it. Assign to an
    attribute of self, so that each card has its own."""
    first = student.Card("♥", "Q")
    was_right = (first.suit, first.symbol) == ("♥", "Q")
    student.Card("♠", "3")
    return was_right and (first.suit == "♠" or first.symbol == "3")


@diagnosis("test_unknown_suit_is_refused", "test_unknown_symbol_is_refused")
def in_a_string_finds_substrings(failure):
    """On a string, `in` finds any piece of it, even the empty one. In a tuple or a list, it
    matches only whole items."""
    if failure.check == "test_unknown_suit_is_refused":
        return refuses(student.Card, "x", "A") and not refuses(student.Card, "", "A")
    return refuses(student.Card, "♥", "x") and not refuses(student.Card, "♥", "")


@diagnosis("test_unknown_suit_is_refused", "test_unknown_symbol_is_refused")
def refuses_only_when_both_are_wrong(failure):
    """A card is refused only when its suit and its symbol are both wrong. Either one should be
    enough: is it `and` or `or`?"""
    one_wrong = refuses(student.Card, "x", "A") or refuses(student.Card, "♥", "x")
    return refuses(student.Card, "x", "x") and not one_wrong


@diagnosis("test_unknown_suit_is_refused", "test_unknown_symbol_is_refused")
def argument_not_checked(failure):
    """The constructor takes whatever it is given for this argument. Test it before you keep it:
    a card that cannot be made wrong never has to be checked again."""
    bad = ("x", "A") if failure.check == "test_unknown_suit_is_refused" else ("♥", "x")
    return not refuses(student.Card, *bad)


@diagnosis("test_unknown_suit_is_refused", "test_unknown_symbol_is_refused")
def wrong_kind_of_exception(failure):
    """The value is refused, but with another kind of exception. Callers catch by kind, so test
    for a bad value first and raise the kind that the contract names."""
    return isinstance(failure.got, Exception) and failure.expected is ValueError


@diagnosis("test_suit_and_symbol_are_read_only", "test_value_is_read_only")
def writable_attribute(failure):
    """Anyone can assign to this, and nothing objects. Keep the value under a private name, and
    offer it through a @property that has no setter."""
    return failure.got == "no error" and any(
        can_assign(student.Card("♥", "Q"), name, value)
        for name, value in [("suit", "♠"), ("symbol", "2"), ("value", 2)]
    )


@diagnosis("1.2")
def ace_is_low(failure):
    """The ace counts as 1 here. In this course it is the highest card, one above the king."""
    return values()[-1] == 1 and values()[0] == 2


@diagnosis("1.2")
def values_are_shifted(failure):
    """Every value is out by the same amount. A position in a list counts from 0: what has to be
    added to the position of "2" to give 2?"""
    shifts = {value - position for position, value in enumerate(values(), start=2)}
    return len(shifts) == 1 and shifts != {0}


@diagnosis("1.2")
def value_is_text(failure):
    """The value is text here, and "10" sorts before "2". It has to be an int."""
    return failure.check == "test_values_run_from_2_to_14" and isinstance(failure.got, str)


@diagnosis("1.2")
def court_cards_are_ten(failure):
    """The court cards all count 10, as in Blackjack. Here each is one more than the last."""
    return values()[9:12] == [10, 10, 10]


@diagnosis("1.3")
def no_str_method(failure):
    """Card has no __str__, so Python falls back on text that only names the class. Define it,
    and return the text."""
    return (student.Card.__str__, student.Card.__repr__) == (object.__str__, object.__repr__)


@diagnosis("1.3")
def missing_f_before_a_string(failure):
    """The braces came out as they were typed. Values are filled in only when the string has an f
    in front of its opening quote."""
    return "{self." in str(failure.got)


@diagnosis("1.3")
def text_shows_the_value(failure):
    """The text shows the card's value, such as 14, where its symbol should be."""
    text = str(student.Card("♥", "K"))
    return "13" in text and "K" not in text and " object" not in text


@diagnosis("test_same_cards_are_equal", "test_equal_cards_hash_alike")
def no_eq_method(failure):
    """Without __eq__, == asks whether two things are the very same object. Define it, to compare
    what is on the cards."""
    return student.Card.__eq__ is object.__eq__


@diagnosis("test_same_cards_are_equal")
def is_for_equals(failure):
    """`is` asks whether two things are the very same object, and two equal strings need not be.
    Compare with ==."""
    same = student.Card("♠", "10") == student.Card("♠", "10")
    return same and (student.Card("♠", "10") == student.Card(chr(0x2660), str(10))) is False


@diagnosis("test_other_cards_are_not_equal")
def eq_always_true(failure):
    """__eq__ finds every two cards equal. Is it comparing self with other, or something with
    itself?"""
    return student.Card("♥", "Q") == student.Card("♠", "2")


@diagnosis("test_other_cards_are_not_equal")
def eq_needs_only_one_match(failure):
    """Cards count as equal when only the suit, or only the symbol, is the same. Both must be."""
    queen = student.Card("♥", "Q")
    return queen == student.Card("♠", "Q") or queen == student.Card("♥", "2")


@diagnosis("test_equal_cards_hash_alike", about="Card.__eq__")
def eq_without_hash(failure):
    """A class that defines __eq__ loses its __hash__, so its objects cannot go in a set. Define
    __hash__ too, from the same attributes that __eq__ compares."""
    return student.Card.__hash__ is None


@diagnosis("test_equal_cards_hash_alike")
def hash_differs_for_equal_cards(failure):
    """The hash depends on which object this is. Work it out from just what __eq__ compares."""
    return failure.got is False


@diagnosis("test_game_keeps_its_name")
def name_is_dropped(failure):
    """The constructor is given a name, and does not keep it. A parameter is gone when __init__
    returns, unless it is assigned to an attribute of self."""
    return getattr(student.CardGame("Whist"), "name", None) != "Whist"


@diagnosis("1.5", "1.6")
def deck_on_the_class(failure):
    """The deck is a class attribute, so every game shares the one list. Make a new list inside
    __init__, and assign it to self."""
    is_about_the_name = failure.check == "test_game_keeps_its_name"
    shared = is_kept_on_the_class(student.CardGame("test"), "_deck_of_cards")
    return shared and not is_about_the_name


@diagnosis("test_games_do_not_share_a_deck")
def one_list_for_every_game(failure):
    """Every game is handed the same list. One made outside __init__, or as a default argument,
    is made only once: each game needs its own copy."""
    return student.CardGame("one")._deck_of_cards is student.CardGame("two")._deck_of_cards


@diagnosis(
    "test_new_deck_has_the_52_cards",
    "test_no_cards_make_an_empty_deck",
    "test_games_do_not_share_a_deck",
)
def deck_left_empty(failure):
    """A new game's deck is empty. The cards have to be made by the time __init__ returns: if
    another method builds them, does anything call it?"""
    return student.CardGame("test")._deck_of_cards in ([], None)


@diagnosis("test_new_deck_has_the_52_cards")
def deck_does_not_hold_cards(failure):
    """The deck holds something other than Card objects. Call Card(...) for each one."""
    return not all(isinstance(c, student.Card) for c in student.CardGame("test")._deck_of_cards)


@diagnosis("test_new_deck_has_the_52_cards")
def deck_lacks_combinations(failure):
    """Some cards are missing. Every suit goes with every symbol, which takes one loop inside
    another, each running to its very end."""
    made = set(faces(student.CardGame("test")._deck_of_cards).split())
    return made < set(FULL_DECK.split()) and len(made) >= len(SUITS)


@diagnosis("test_no_cards_make_an_empty_deck")
def empty_list_taken_for_none(failure):
    """An empty list counts as false, so a plain `if` takes it for "no cards given". Ask whether
    the argument `is None`."""
    one_card = student.CardGame("test", cards("2♥"))
    return len(student.CardGame("test", [])._deck_of_cards) == 52 > len(one_card._deck_of_cards)


@diagnosis("test_game_copies_the_given_cards")
def given_list_is_not_copied(failure):
    """Assigning a list does not copy it: the game and its caller now have two names for one list.
    Make a new list from the given one."""
    mine = cards("K♥ 2♣")
    return student.CardGame("test", mine)._deck_of_cards is mine


@diagnosis("test_get_deck_returns_a_new_list")
def real_list_is_handed_out(failure):
    """get_deck() hands out the deck itself. Returning a list does not copy it: build a new one
    with the same cards."""
    game = student.CardGame("test")
    return game.get_deck() is game._deck_of_cards
