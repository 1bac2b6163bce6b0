NUMBER_WORDS = ['two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten']


def parse_card(card):
    match card:
        case 'ace':
            points = 11
        case 'jack' | 'queen' | 'king':
            points = 10
        case _ if card in NUMBER_WORDS:
            points = NUMBER_WORDS.index(card) + 2
        case _:
            points = 0
    return points


def is_blackjack(card1, card2):
    a = parse_card(card1)
    b = parse_card(card2)
    return a + b == 21


def large_hand(is_blackjack, dealer_score):
    decision = 'P'
    if is_blackjack and dealer_score > 9:
        decision = 'S'
    elif is_blackjack:
        decision = 'W'
    return decision


def _dealerIsStrong(score):
    return score > 6


def small_hand(hand_score, dealer_score):
    move = 'S'
    if hand_score < 12:
        move = 'H'
    elif hand_score < 17 and _dealerIsStrong(dealer_score):
        move = 'H'
    return move


def first_turn(card1, card2, dealer_card):
    hand_score = parse_card(card1) + parse_card(card2)
    dealer_score = parse_card(dealer_card)
    if hand_score > 20:
        return large_hand(is_blackjack(card1, card2), dealer_score)
    return small_hand(hand_score, dealer_score)
