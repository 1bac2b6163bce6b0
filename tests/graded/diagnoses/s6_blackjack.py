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
def unknown_card_raises(failure):
    """A name that is not a card raises an exception, where it should be worth 0. Give the lookup
    a default, or the chain a last case."""
    return (
        isinstance(failure.got, Exception)
        and refuses(student.parse_card, "joker")
        and not misvalued()
    )


@diagnosis("6.1", "6.2", about="parse_card")
def ace_is_not_eleven(failure):
    """Only the ace is wrong. For this strategy it always counts 11."""
    return misvalued() == {"ace"}


@diagnosis("6.1", "6.2", about="parse_card")
def court_cards_are_not_ten(failure):
    """Only the court cards are wrong. Unlike in stage 1, the jack, queen and king all count 10."""
    return misvalued() == {"jack", "queen", "king"}


@diagnosis("6.1", "6.2", about="parse_card")
def card_is_left_out(failure):
    """One card is worth 0, like an unknown name. Its case is missing, or its name is misspelt."""
    return len(misvalued()) == 1 and student.parse_card(*misvalued()) == 0


@diagnosis("test_any_other_string_is_zero")
def names_are_tidied(failure):
    """Names are tidied before they are looked up. The contract is strict: only the 13 names, in
    lower case and with no spaces, are cards."""
    return student.parse_card("joker") == 0 and (
        student.parse_card("Ace") or student.parse_card(" two")
    )


@diagnosis("6.2")
def over_21_is_a_blackjack(failure):
    """Two aces make 22, and count as a blackjack here. It takes exactly 21."""
    return (
        not misvalued()
        and student.is_blackjack("ace", "ace")
        and not student.is_blackjack("two", "two")
    )


@diagnosis("6.2")
def names_are_added(failure):
    """The cards are names, and + only joins two names into a longer one. Turn each into its value
    first."""
    return not failure.uses("parse_card(") and failure.uses("card1 + card2")


@diagnosis("6.3")
def two_aces_are_not_split(failure):
    """A hand over 20 that is no blackjack can only be two aces, and those are always split. Deal
    with that case before you look at the dealer."""
    decisions = against_each_dealer(blackjack=False)
    return set(decisions) - {"P"} and set(decisions) <= set("SHPW") and failure.expected == "P"


@diagnosis("6.3")
def dealers_ten_is_forgotten(failure):
    """A blackjack stands against an ace, but not against a ten. A dealer who shows 10 may have a
    blackjack too: the rule is 10 or more."""
    return against_each_dealer(blackjack=True) == "WWWWWWWWWS"


@diagnosis("6.3")
def dealers_ace_is_forgotten(failure):
    """A blackjack stands against a ten, but not against an ace. The rule is 10 or more."""
    return against_each_dealer(blackjack=True) == "WWWWWWWWSW"


@diagnosis("6.3", "6.4")
def dealer_score_has_a_ceiling(failure):
    """The rule holds only up to some dealer's score. Any int is valid, so compare with >= and <,
    and do not list the scores."""
    if failure.about == "large_hand":
        return against_each_dealer(True) == "WWWWWWWWSS" and student.large_hand(True, 100) != "S"
    return not wrong_small_hands()[0] and student.small_hand(15, 100) != "H"


@diagnosis("6.4")
def off_by_one_at_17(failure):
    """The line between 16 and 17 is in the wrong place: 16 still depends on the dealer, and 17
    always stands. Check > against >=."""
    return wrong_small_hands()[0] in ({16}, {17})


@diagnosis("6.4")
def off_by_one_at_12(failure):
    """The line between 11 and 12 is in the wrong place: 11 always hits, and 12 depends on the
    dealer. Check < against <=."""
    return wrong_small_hands()[0] in ({11}, {12})


@diagnosis("6.4")
def off_by_one_at_the_dealers_7(failure):
    """The line between the dealer's 6 and 7 is in the wrong place: stand against 6, and hit
    against 7. Check > against >=."""
    hands, dealers = wrong_small_hands()
    return hands == set(range(12, 17)) and dealers in ({6}, {7})


@diagnosis("6.4")
def dealer_tested_before_the_hand(failure):
    """The dealer's card decides even for a hand of 17 or more. The first true branch wins, so
    settle the hands that need no look at the dealer first."""
    return wrong_small_hands() == (set(range(17, 21)), set(range(7, 12)))


@diagnosis("6.3", "6.4")
def decision_is_not_a_letter(failure):
    """A decision is one capital letter: "S", "H", "P" or "W"."""
    return isinstance(failure.got, str) and failure.got not in list("SHPW")
