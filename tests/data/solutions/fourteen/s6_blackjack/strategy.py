VALUES = {
    "two": 2, "three": 3, "four": 4, "five": 5,
    "six": 6, "seven": 7, "eight": 8, "nine": 9,
    "ten": 10, "jack": 10, "queen": 10, "king": 10,
    "ace": 11,
}


def parse_card(card):
    try:
        points = VALUES[card]
    except KeyError:
        points = 0
    return points


def is_blackjack(card1, card2):
    got_it = False
    if parse_card(card1) + parse_card(card2) == 21:
        got_it = True
    return got_it


def large_hand(is_blackjack, dealer_score):
    move = "P"
    if is_blackjack:
        move = "W"
        if dealer_score >= 10:
            move = "S"
    return move


def small_hand(hand_score, dealer_score):
    hit = False
    if hand_score <= 11:
        hit = True
    elif hand_score <= 16:
        if dealer_score >= 7:
            hit = True
    if hit:
        return "H"
    return "S"


def first_turn(card1, card2, dealer_card):
    hand_score = parse_card(card1) + parse_card(card2)
    dealer_score = parse_card(dealer_card)
    if hand_score > 20:
        return large_hand(is_blackjack(card1, card2), dealer_score)
    return small_hand(hand_score, dealer_score)
