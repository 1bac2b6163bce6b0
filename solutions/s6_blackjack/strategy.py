"""Alex's strategy for the first turn of Blackjack."""

STAND = "S"
HIT = "H"
SPLIT = "P"
WIN = "W"

_VALUES = {
    "ace": 11,
    "two": 2,
    "three": 3,
    "four": 4,
    "five": 5,
    "six": 6,
    "seven": 7,
    "eight": 8,
    "nine": 9,
    "ten": 10,
    "jack": 10,
    "queen": 10,
    "king": 10,
}


def parse_card(card: str) -> int:
    """Return a card's value.

    "ace" is 11; "two" to "ten" are 2 to 10; "jack", "queen" and "king" are 10; all else is 0.
    """
    return _VALUES.get(card, 0)


def is_blackjack(card1: str, card2: str) -> bool:
    """Return whether the two cards' values add up to 21."""
    return parse_card(card1) + parse_card(card2) == 21


def large_hand(is_blackjack: bool, dealer_score: int) -> str:
    """Decide for a hand over 20.

    With no blackjack it is two aces: split. A blackjack wins, but stands against 10 or more.
    """
    if not is_blackjack:
        return SPLIT
    if dealer_score >= 10:
        return STAND
    return WIN


def small_hand(hand_score: int, dealer_score: int) -> str:
    """Decide for a hand of 20 or less.

    Stand from 17 up and hit up to 11. From 12 to 16 stand, but hit against 7 or more.
    """
    if hand_score >= 17:
        return STAND
    if hand_score <= 11 or dealer_score >= 7:
        return HIT
    return STAND


def first_turn(card1: str, card2: str, dealer_card: str) -> str:
    """Supplied: choose between your two decisions. Grading uses its own copy of this."""
    hand_score = parse_card(card1) + parse_card(card2)
    dealer_score = parse_card(dealer_card)
    if hand_score > 20:
        return large_hand(is_blackjack(card1, card2), dealer_score)
    return small_hand(hand_score, dealer_score)
