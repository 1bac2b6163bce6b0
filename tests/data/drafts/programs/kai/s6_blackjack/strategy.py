"""Alex's strategy for the first turn of Blackjack."""

STAND = "S"
HIT = "H"
SPLIT = "P"
WIN = "W"


ORDER = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king"]


def parse_card(card):
    if card == "ace":
        return 11
    for pos, word in enumerate(ORDER):
        if word == card:
            return min(pos + 2, 10)
    return 0


def is_blackjack(card1, card2):
    score = 0
    for c in (card1, card2):
        score += parse_card(c)
    return score == 21


def large_hand(is_blackjack, dealer_score):
    if is_blackjack:
        if dealer_score > 9:
            return STAND
        return WIN
    return SPLIT


def small_hand(hand_score, dealer_score):
    if hand_score > 16:
        return STAND
    elif hand_score > 11 and dealer_score < 7:
        return STAND
    return HIT


def first_turn(card1: str, card2: str, dealer_card: str) -> str:
    """Supplied: choose between your two decisions. Grading uses its own copy of this."""
    hand_score = parse_card(card1) + parse_card(card2)
    dealer_score = parse_card(dealer_card)
    if hand_score > 20:
        return large_hand(is_blackjack(card1, card2), dealer_score)
    return small_hand(hand_score, dealer_score)
