"""Alex's strategy for the first turn of Blackjack."""

STAND = "S"
HIT = "H"
SPLIT = "P"
WIN = "W"


def parse_card(card):
    match card:
        case "ace": return 11
        case "two": return 2
        case "three": return 3
        case "four": return 4
        case "five": return 5
        case "six": return 6
        case "seven": return 7
        case "eight": return 8
        case "nine": return 9
        case "ten" | "jack" | "queen" | "king": return 10
        case _: return 0


def is_blackjack(card1, card2):
    handTotal = parse_card(card1) + parse_card(card2)
    return handTotal == 21


def large_hand(is_blackjack, dealer_score):
    if is_blackjack == False:
        return SPLIT
    elif dealer_score < 10:
        return WIN
    else:
        return STAND


def small_hand(hand_score, dealer_score):
    if hand_score >= 17:
        choice = STAND
    elif hand_score <= 11:
        choice = HIT
    elif dealer_score >= 7:
        choice = HIT
    else:
        choice = STAND
    return choice


def first_turn(card1: str, card2: str, dealer_card: str) -> str:
    """Supplied: choose between your two decisions. Grading uses its own copy of this."""
    hand_score = parse_card(card1) + parse_card(card2)
    dealer_score = parse_card(dealer_card)
    if hand_score > 20:
        return large_hand(is_blackjack(card1, card2), dealer_score)
    return small_hand(hand_score, dealer_score)
