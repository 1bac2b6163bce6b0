from oopdeck.checks import diagnosis

from ..test_s1_deck import student


@diagnosis("1.2", at=r"(return|=|:) 10\b")
def court_cards_are_ten(failure):
    """The court cards all count 10, as in Blackjack. Here each is one more than the last."""
    return [student.Card("♥", symbol).value for symbol in "JQK"] == [10, 10, 10]


@diagnosis("test_other_cards_are_not_equal", at=r"^return (?!NotImpl|False)")
def eq_needs_only_one_match(failure):
    """Cards that differ count as equal. Both the suit and the symbol must be the same on self
    and on other."""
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
    """The deck must hold Card objects, and it holds something else. For each suit and symbol,
    call Card, and add the object that it makes."""
    deck = student.CardGame("test")._deck_of_cards
    return isinstance(deck, list) and {type(item) for item in deck} in ({str}, {tuple}, {type})
