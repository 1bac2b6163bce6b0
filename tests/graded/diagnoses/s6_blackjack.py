from itertools import product

from oopdeck.checks import diagnosis

from ..test_s6_blackjack import NAMES, SMALL_HANDS, VALUES, student
from .common import refuses


def misvalued():
    return {
        name
        for name in NAMES
        if refuses(student.parse_card, name) or student.parse_card(name) != VALUES[name]
    }


def wrong_small_hands():
    """The hands and the dealer's scores at which small_hand differs from the chart."""
    cases = product(SMALL_HANDS, range(2, 12))
    wrong = [(h, d) for h, d in cases if student.small_hand(h, d) != SMALL_HANDS[h][d - 2]]
    return {hand for hand, _ in wrong}, {dealer for _, dealer in wrong}


def against_each_dealer(blackjack):
    return "".join(student.large_hand(blackjack, dealer) for dealer in range(2, 12))


@diagnosis("6.1", "6.2", about="parse_card")
def card_is_left_out(failure):
    """This card is worth 0, like an unknown name. Look for it among the names in your code: it is
    missing there, or it is misspelt."""
    values = [student.parse_card(name) for name in NAMES]
    return len(misvalued()) < 9 and values.count(0) == 1 and failure.got in (0, False)


@diagnosis("6.3", at=r"^if dealer_score")
def two_aces_are_not_split(failure):
    """Two aces must always be split, whatever the dealer shows. A hand over 20 that is no blackjack
    is always two aces, so test for that case first."""
    decisions = against_each_dealer(blackjack=False)
    return set(decisions) - {"P"} and set(decisions) <= set("SHPW") and failure.expected == "P"


@diagnosis("6.3", "6.4", at=r"dealer_score (in|==|<= 11)")
def dealer_score_has_a_ceiling(failure):
    """The rule holds only up to some dealer's score. Any int is valid, so compare with >= and <,
    and do not list the scores."""
    if failure.about == "large_hand":
        return against_each_dealer(True) == "WWWWWWWWSS" and student.large_hand(True, 100) != "S"
    return not wrong_small_hands()[0] and student.small_hand(15, 100) != "H"


@diagnosis("6.4", at=r"^if dealer_score")
def dealer_tested_before_the_hand(failure):
    """The dealer's card decides even for a hand of 17 or more. The first true branch wins, so first
    test the hands for which the dealer's card does not matter."""
    return wrong_small_hands() == (set(range(17, 21)), set(range(7, 12)))
