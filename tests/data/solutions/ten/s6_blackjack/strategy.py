"""Alex's first move."""

STAND, HIT, SPLIT, WIN = "S", "H", "P", "W"
BLACKJACK = 21
POINTS = {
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
    "ace": 11,
}


def parse_card(card):
    return POINTS.get(card, 0)


def hand_total(*cards):
    return sum(parse_card(card) for card in cards)


def is_blackjack(card1, card2):
    return hand_total(card1, card2) == BLACKJACK


def dealer_might_tie(dealer_score):
    return dealer_score >= 10


def dealer_is_strong(dealer_score):
    return dealer_score >= 7


def large_hand(is_blackjack, dealer_score):
    if not is_blackjack:
        return SPLIT
    return STAND if dealer_might_tie(dealer_score) else WIN


def small_hand(hand_score, dealer_score):
    if hand_score <= 11:
        return HIT
    if hand_score <= 16 and dealer_is_strong(dealer_score):
        return HIT
    return STAND


def first_turn(card1, card2, dealer_card):
    hand_score = parse_card(card1) + parse_card(card2)
    dealer_score = parse_card(dealer_card)
    if hand_score > 20:
        return large_hand(is_blackjack(card1, card2), dealer_score)
    return small_hand(hand_score, dealer_score)
