def parse_card(card):
    value = 0
    match card:
        case "ace":
            value = 11
        case "two":
            value = 2
        case "three":
            value = 3
        case "four":
            value = 4
        case "five":
            value = 5
        case "six":
            value = 6
        case "seven":
            value = 7
        case "eight":
            value = 8
        case "nine":
            value = 9
        case "ten" | "jack" | "queen" | "king":
            value = 10
    return value


def is_blackjack(card1, card2):
    total = parse_card(card1) + parse_card(card2)
    return total == 21


def large_hand(is_blackjack, dealer_score):
    if is_blackjack == True:
        if dealer_score < 10:
            return "W"
        else:
            return "S"
    else:
        return "P"


def small_hand(hand_score, dealer_score):
    if hand_score >= 17:
        decision = "S"
    elif hand_score <= 11:
        decision = "H"
    elif dealer_score >= 7:
        decision = "H"
    else:
        decision = "S"
    return decision


def first_turn(card1, card2, dealer_card):
    hand_score = parse_card(card1) + parse_card(card2)
    dealer_score = parse_card(dealer_card)
    if hand_score > 20:
        return large_hand(is_blackjack(card1, card2), dealer_score)
    return small_hand(hand_score, dealer_score)
