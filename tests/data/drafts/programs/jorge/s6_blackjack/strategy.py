"""Alex's strategy for the first turn of Blackjack."""

STAND = "S"
HIT = "H"
SPLIT = "P"
WIN = "W"


NAMES = "two three four five six seven eight nine ten".split()


def parse_card(card):
    v = 0
    for i in range(len(NAMES)):
        if NAMES[i] == card:
            v = i + 2
    if card in ("jack", "queen", "king"):
        v = 10
    if card == "ace":
        v = 11
    return v


def is_blackjack(card1, card2):
    a = parse_card(card1)
    b = parse_card(card2)
    return a + b == 21


def large_hand(is_blackjack, dealer_score):
    if is_blackjack and dealer_score >= 10:
        return "S"
    if is_blackjack:
        return "W"
    return "P"


def small_hand(hand_score, dealer_score):
    if hand_score in range(12, 17):
        return "H" if dealer_score >= 7 else "S"
    return "H" if hand_score < 12 else "S"


def first_turn(card1: str, card2: str, dealer_card: str) -> str:
    """Supplied: choose between your two decisions. Grading uses its own copy of this."""
    hand_score = parse_card(card1) + parse_card(card2)
    dealer_score = parse_card(dealer_card)
    if hand_score > 20:
        return large_hand(is_blackjack(card1, card2), dealer_score)
    return small_hand(hand_score, dealer_score)
