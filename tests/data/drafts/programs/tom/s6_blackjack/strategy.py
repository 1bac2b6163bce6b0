"""Alex's strategy for the first turn of Blackjack."""

STAND = "S"
HIT = "H"
SPLIT = "P"
WIN = "W"


VALS = {"ace": 11, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7,
        "eight": 8, "nine": 9, "ten": 10, "jack": 10, "queen": 10, "king": 10}


def parse_card(card):
    return VALS.get(card, 0)


def is_blackjack(card1, card2):
    return 21 == parse_card(card1) + parse_card(card2)


def large_hand(is_blackjack, dealer_score):
    if is_blackjack:
        return "W" if dealer_score < 10 else "S"
    return "P"


def small_hand(hand_score, dealer_score):
    if hand_score < 12 or (hand_score < 17 and dealer_score > 6):
        return "H"
    return "S"


def first_turn(card1: str, card2: str, dealer_card: str) -> str:
    """Supplied: choose between your two decisions. Grading uses its own copy of this."""
    hand_score = parse_card(card1) + parse_card(card2)
    dealer_score = parse_card(dealer_card)
    if hand_score > 20:
        return large_hand(is_blackjack(card1, card2), dealer_score)
    return small_hand(hand_score, dealer_score)
