NUMBER_NAMES = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
PICTURES = ["jack", "queen", "king"]


def number_value(card):
    position = NUMBER_NAMES.index(card)
    return position + 2


def parse_card(card):
    if card == "ace":
        return 11
    if card in PICTURES:
        return 10
    if card in NUMBER_NAMES:
        return number_value(card)
    return 0


def hand_total(card1, card2):
    first_value = parse_card(card1)
    second_value = parse_card(card2)
    return first_value + second_value


def is_blackjack(card1, card2):
    total = hand_total(card1, card2)
    return total == 21


def dealer_could_tie(dealer_score):
    return dealer_score >= 10


def dealer_is_strong(dealer_score):
    return dealer_score >= 7


def large_hand(is_blackjack, dealer_score):
    if not is_blackjack:
        return "P"
    if dealer_could_tie(dealer_score):
        return "S"
    return "W"


def small_hand(hand_score, dealer_score):
    is_high = hand_score >= 17
    is_low = hand_score <= 11
    if is_high:
        return "S"
    if is_low or dealer_is_strong(dealer_score):
        return "H"
    return "S"


def first_turn(card1, card2, dealer_card):
    hand_score = parse_card(card1) + parse_card(card2)
    dealer_score = parse_card(dealer_card)
    if hand_score > 20:
        return large_hand(is_blackjack(card1, card2), dealer_score)
    return small_hand(hand_score, dealer_score)
