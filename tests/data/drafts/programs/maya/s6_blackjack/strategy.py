"""Alex's strategy for the first turn of Blackjack."""

STAND = "S"
HIT = "H"
SPLIT = "P"
WIN = "W"


def parse_card(card):
    words = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
    if card in words:
        return words.index(card) + 2
    if card == "ace":
        return 11
    if card == "jack" or card == "queen" or card == "king":
        return 10
    return 0


def is_blackjack(card1, card2):
    return parse_card(card1) + parse_card(card2) == 21


def large_hand(is_blackjack, dealer_score):
    if not is_blackjack:
        return SPLIT
    if dealer_score >= 10:
        return STAND
    return WIN


def small_hand(hand_score, dealer_score):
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
