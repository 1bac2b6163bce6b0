"""Stage 6: the first turn of Blackjack."""

from itertools import product
from random import Random

from oopdeck.checks import StudentCode, check, expect

student = StudentCode("s6_blackjack", strategy="parse_card is_blackjack large_hand small_hand")

NAMES = "two three four five six seven eight nine ten jack queen king ace".split()
VALUES = dict(zip(NAMES, [2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 11], strict=True))
NOT_CARDS = ["joker", "", "one", "eleven", "aces", "a", "10", "Ace", "KING", " two"]
NOT_CARDS += [name + Random(name).choice("xyz") for name in NAMES[::4]]
DEALER_SCORES = [
    *range(2, 12),
    12,
    21,
    100,
    1,
    0,
    -1,
    *Random(6).sample(range(13, 99), 2),
]  # any int is valid
PAIRS = [
    (card1, card2, VALUES.get(card1, 0) + VALUES.get(card2, 0) == 21)
    for card1, card2 in product([*NAMES, "joker"], repeat=2)
]

# The strategy as a chart. Each row has a letter for each dealer's score from 2 to 11.
TWO_ACES = "PPPPPPPPPP"
BLACKJACK = "WWWWWWWWSS"
SMALL_HANDS = (
    dict.fromkeys(range(0, 12), "HHHHHHHHHH")
    | dict.fromkeys(range(12, 17), "SSSSSHHHHH")
    | dict.fromkeys(range(17, 21), "SSSSSSSSSS")
)
CHART = SMALL_HANDS | {21: BLACKJACK, 22: TWO_ACES}
DEALS = [
    (card1, card2, dealer_card, CHART[VALUES[card1] + VALUES[card2]][VALUES[dealer_card] - 2])
    for card1, card2, dealer_card in product(NAMES, repeat=3)
]

LARGE_DEALS = [deal for deal in DEALS if VALUES[deal[0]] + VALUES[deal[1]] > 20]


def course_first_turn(
    parse_card=VALUES.get,
    is_blackjack=lambda card1, card2: VALUES[card1] + VALUES[card2] == 21,
    large_hand=lambda blackjack, dealer: (BLACKJACK if blackjack else TWO_ACES)[dealer - 2],
    small_hand=lambda hand, dealer: SMALL_HANDS[hand][dealer - 2],
):
    """The supplied first_turn. It uses your function, and correct ones for the other three."""

    def first_turn(card1, card2, dealer_card):
        hand_score = parse_card(card1) + parse_card(card2)
        dealer_score = parse_card(dealer_card)
        if hand_score > 20:
            return large_hand(is_blackjack(card1, card2), dealer_score)
        return small_hand(hand_score, dealer_score)

    return first_turn


@check("6.1")
def test_each_card_has_its_value():
    """Each of the 13 names has its value"""
    for name, value in VALUES.items():
        expect(student.parse_card(name), value)


@check("6.1")
def test_any_other_string_is_zero():
    """Any other string is worth 0"""
    for name in NOT_CARDS:
        expect(student.parse_card("king"), 10)
        expect(student.parse_card(name), 0)


@check("6.1")
def test_parse_card_in_every_deal():
    """With this parse_card, first_turn is right for all 2,197 deals"""
    first_turn = course_first_turn(parse_card=student.parse_card)
    for card1, card2, dealer_card, decision in DEALS:
        expect(first_turn(card1, card2, dealer_card), decision)


@check("6.2")
def test_blackjack_is_exactly_21():
    """Two cards are a blackjack when their values add up to 21, and only then"""
    for card1, card2, is_21 in PAIRS:
        expect(student.is_blackjack(card1, card2), is_21)


@check("6.2")
def test_is_blackjack_in_every_deal():
    """With this is_blackjack, first_turn is right for every deal that uses it"""
    first_turn = course_first_turn(is_blackjack=student.is_blackjack)
    for card1, card2, dealer_card, decision in LARGE_DEALS:
        expect(first_turn(card1, card2, dealer_card), decision)


@check("6.3")
def test_two_aces_are_split():
    """Two aces are split, whatever the dealer shows"""
    for dealer_score in DEALER_SCORES:
        expect(student.large_hand(False, dealer_score), "P")


@check("6.3")
def test_blackjack_wins_unless_the_dealer_could_match_it():
    """A blackjack wins at once, but stands against 10 or more"""
    for dealer_score in DEALER_SCORES:
        expect(student.large_hand(True, dealer_score), "S" if dealer_score >= 10 else "W")


@check("6.3")
def test_large_hand_in_every_deal():
    """With this large_hand, first_turn is right for every deal that uses it"""
    first_turn = course_first_turn(large_hand=student.large_hand)
    for card1, card2, dealer_card, decision in LARGE_DEALS:
        expect(first_turn(card1, card2, dealer_card), decision)


@check("6.4")
def test_high_hands_stand():
    """A hand of 17 or more stands"""
    for hand_score, dealer_score in product(range(17, 21), DEALER_SCORES):
        expect(student.small_hand(hand_score, dealer_score), "S")


@check("6.4")
def test_low_hands_hit():
    """A hand of 11 or less hits"""
    for hand_score, dealer_score in product(range(11, -1, -1), DEALER_SCORES):
        expect(student.small_hand(hand_score, dealer_score), "H")


@check("6.4")
def test_middle_hands_depend_on_the_dealer():
    """A hand from 12 to 16 stands, but hits against 7 or more"""
    for hand_score, dealer_score in product(range(12, 17), DEALER_SCORES):
        expect(student.small_hand(hand_score, dealer_score), "H" if dealer_score >= 7 else "S")


@check("6.4")
def test_small_hand_in_every_deal():
    """With this small_hand, first_turn is right for all 2,197 deals"""
    first_turn = course_first_turn(small_hand=student.small_hand)
    for card1, card2, dealer_card, decision in DEALS:
        expect(first_turn(card1, card2, dealer_card), decision)
