NUMBERS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]


def parse_card(card):
    match card:
        case "ace":
            points = 11
        case "jack" | "queen" | "king":
            points = 10
        case _:
            points = 0
    # number cards
    if card in NUMBERS:
        points = NUMBERS.index(card) + 2
    return points


def is_blackjack(card1, card2):
    a = parse_card(card1)
    b = parse_card(card2)
    if a + b == 21:
        return True
    else:
        return False


def large_hand(is_blackjack, dealer_score):
    if is_blackjack == False:
        move = "P"
    elif dealer_score > 9:
        move = "S"
    else:
        move = "W"
    return move


def small_hand(hand_score, dealer_score):
    decision = "S"
    if hand_score < 12:
        decision = "H"
    if hand_score < 17 and dealer_score >= 7:
        decision = "H"
    return decision


def first_turn(card1, card2, dealer_card):
    hand_score = parse_card(card1) + parse_card(card2)
    dealer_score = parse_card(dealer_card)
    if hand_score > 20:
        return large_hand(is_blackjack(card1, card2), dealer_score)
    return small_hand(hand_score, dealer_score)
