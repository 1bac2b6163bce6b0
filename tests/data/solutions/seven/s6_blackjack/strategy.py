def parse_card(card):
    small_cards = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
    if card == "ace":
        return 11
    elif card == "jack" or card == "queen" or card == "king":
        return 10
    elif card in small_cards:
        return small_cards.index(card) + 2
    else:
        return 0


def is_blackjack(card1, card2):
    first_value = parse_card(card1)
    second_value = parse_card(card2)
    if first_value + second_value == 21:
        return True
    else:
        return False


def large_hand(is_blackjack, dealer_score):
    if is_blackjack == True:
        if dealer_score >= 10:
            decision = "S"
        else:
            decision = "W"
    else:
        decision = "P"
    return decision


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
