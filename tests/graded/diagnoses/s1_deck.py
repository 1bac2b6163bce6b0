from oopdeck.checks import diagnosis

from ..test_s1_deck import student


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


@diagnosis("test_new_deck_has_the_52_cards", at=r"append\(|\+=| for .* for ")
def deck_is_not_of_cards(failure):
    """The deck holds plain texts or pairs, and it must hold Card objects. For each suit and symbol,
    call Card, and add the object that it makes."""
    deck = student.CardGame("test")._deck_of_cards
    return isinstance(deck, list) and {type(item) for item in deck} in ({str}, {tuple})
