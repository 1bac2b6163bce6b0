NUMBERS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]


def parse_card(card):
    if card == "ace":
        return 11
    if card == "jack" or card == "queen" or card == "king":
        return 10
    if card in NUMBERS:
        return NUMBERS.index(card) + 2
    return 0


def is_blackjack(card1, card2):
    total = parse_card(card1) + parse_card(card2)
    return total == 21


def large_hand(is_blackjack, dealer_score):
    if is_blackjack:
        if dealer_score >= 10:
            return "S"
        else:
            return "W"
    else:
        return "P"


def small_hand(hand_score, dealer_score):
    if hand_score >= 17:
        choice = "S"
    elif hand_score <= 11:
        choice = "H"
    elif dealer_score >= 7:
        choice = "H"
    else:
        choice = "S"
    return choice


def first_turn(card1, card2, dealer_card):
    hand_score = parse_card(card1) + parse_card(card2)
    dealer_score = parse_card(dealer_card)
    if hand_score > 20:
        return large_hand(is_blackjack(card1, card2), dealer_score)
    return small_hand(hand_score, dealer_score)
