"""Alex's strategy for the first turn of Blackjack."""

STAND = "S"
HIT = "H"
SPLIT = "P"
WIN = "W"


WORTH = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8,
         "nine": 9, "ten": 10, "jack": 10, "queen": 10, "king": 10, "ace": 11}


def parse_card(card):
    if card not in WORTH:
        return 0
    return WORTH[card]


def is_blackjack(card1, card2):
    if parse_card(card1) + parse_card(card2) == 21:
        return True
    return False


def large_hand(is_blackjack, dealer_score):
    if not is_blackjack:
        return SPLIT
    if dealer_score >= 10:
        return STAND
    return WIN


def small_hand(hand_score, dealer_score):
    if hand_score <= 11:
        return HIT
    if hand_score <= 16:
        if dealer_score >= 7:
            return HIT
    return STAND


def first_turn(card1: str, card2: str, dealer_card: str) -> str:
    """Supplied: choose between your two decisions. Grading uses its own copy of this."""
    hand_score = parse_card(card1) + parse_card(card2)
    dealer_score = parse_card(dealer_card)
    if hand_score > 20:
        return large_hand(is_blackjack(card1, card2), dealer_score)
    return small_hand(hand_score, dealer_score)
