"""The first turn of Blackjack."""

STAND, HIT, SPLIT, WIN = "S", "H", "P", "W"

VALUES = {
    "two": 2, "three": 3, "four": 4, "five": 5,
    "six": 6, "seven": 7, "eight": 8, "nine": 9,
    "ten": 10, "jack": 10, "queen": 10, "king": 10,
    "ace": 11,
}


def parse_card(card: str) -> int:
    return VALUES.get(card, 0)


def is_blackjack(card1: str, card2: str) -> bool:
    return sum(parse_card(c) for c in (card1, card2)) == 21


def large_hand(is_blackjack: bool, dealer_score: int) -> str:
    if is_blackjack:
        return WIN if dealer_score < 10 else STAND
    return SPLIT


def small_hand(hand_score: int, dealer_score: int) -> str:
    if 12 <= hand_score <= 16:
        return HIT if dealer_score > 6 else STAND
    return STAND if hand_score > 16 else HIT


def first_turn(card1, card2, dealer_card):
    hand_score = parse_card(card1) + parse_card(card2)
    dealer_score = parse_card(dealer_card)
    if hand_score > 20:
        return large_hand(is_blackjack(card1, card2), dealer_score)
    return small_hand(hand_score, dealer_score)
