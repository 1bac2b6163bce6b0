"""Alex's strategy for the first turn of Blackjack."""

STAND = "S"
HIT = "H"
SPLIT = "P"
WIN = "W"


def parse_card(card: str) -> int:
    """Return a card's value.

    "ace" is 11; "two" to "ten" are 2 to 10; "jack", "queen" and "king" are 10; all else is 0.
    """
    raise NotImplementedError("Task 6.1: Value a card")


def is_blackjack(card1: str, card2: str) -> bool:
    """Return whether the two cards' values add up to 21."""
    raise NotImplementedError("Task 6.2: Spot a blackjack")


def large_hand(is_blackjack: bool, dealer_score: int) -> str:
    """Decide for a hand over 20.

    With no blackjack it is two aces: split. A blackjack wins, but stands against 10 or more.
    """
    raise NotImplementedError("Task 6.3: Play a large hand")


def small_hand(hand_score: int, dealer_score: int) -> str:
    """Decide for a hand of 20 or less.

    Stand from 17 up and hit up to 11. From 12 to 16 stand, but hit against 7 or more.
    """
    raise NotImplementedError("Task 6.4: Play a small hand")


def first_turn(card1: str, card2: str, dealer_card: str) -> str:
    """Supplied: choose between your two decisions. Grading uses its own copy of this."""
    hand_score = parse_card(card1) + parse_card(card2)
    dealer_score = parse_card(dealer_card)
    if hand_score > 20:
        return large_hand(is_blackjack(card1, card2), dealer_score)
    return small_hand(hand_score, dealer_score)
