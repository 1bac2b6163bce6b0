"""Correct answers to stage 6, each written afresh from the README.

One model wrote them all, in the plainest ways, so they are more alike than a real class's.
Each is what goes in place of the skeleton's markers, in order, after a first piece for the top.
"""

import re
import textwrap

from oopdeck.course.skeleton import render

from ..support import COURSE

STRATEGIES = [
    """
CARD_VALUES = {
    "ace": 11, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7,
    "eight": 8, "nine": 9, "ten": 10, "jack": 10, "queen": 10, "king": 10,
}
---
# Unknown cards are worth 0
return CARD_VALUES.get(card, 0)
---
return parse_card(card1) + parse_card(card2) == 21
---
if not is_blackjack:
    return SPLIT  # two aces
if dealer_score >= 10:
    return STAND
return WIN
---
if hand_score >= 17:
    return STAND
if hand_score <= 11:
    return HIT
# 12 to 16: depends on the dealer
return HIT if dealer_score >= 7 else STAND""",
    """
CARD_VALUES = {
    "two": 2,
    "three": 3,
    "four": 4,
    "five": 5,
    "six": 6,
    "seven": 7,
    "eight": 8,
    "nine": 9,
    "ten": 10,
    "jack": 10,
    "queen": 10,
    "king": 10,
    "ace": 11,
}
---
return CARD_VALUES.get(card, 0)  # unknown cards are worth 0
---
return parse_card(card1) + parse_card(card2) == 21
---
if not is_blackjack:
    # two aces
    return SPLIT
if dealer_score < 10:
    return WIN
return STAND
---
if hand_score >= 17:
    return STAND
if hand_score <= 11:
    return HIT
if dealer_score >= 7:
    return HIT
return STAND""",
    """
_VALUES = {
    "ace": 11,
    "two": 2,
    "three": 3,
    "four": 4,
    "five": 5,
    "six": 6,
    "seven": 7,
    "eight": 8,
    "nine": 9,
    "ten": 10,
    "jack": 10,
    "queen": 10,
    "king": 10,
}
---
return _VALUES.get(card, 0)
---
return parse_card(card1) + parse_card(card2) == 21
---
if not is_blackjack:
    return SPLIT
if dealer_score >= 10:
    return STAND
return WIN
---
if hand_score >= 17:
    return STAND
if hand_score <= 11:
    return HIT
if dealer_score >= 7:
    return HIT
return STAND""",
    """
---
# With no blackjack it is two aces: split.
if card == "ace":
    return 11
# face cards
if card in ("jack", "queen", "king"):
    return 10
numbers = "two three four five six seven eight nine ten".split()
if card in numbers:
    return numbers.index(card) + 2
return 0  # anything else
---
total = parse_card(card1) + parse_card(card2)
return total == 21
---
if is_blackjack:
    return WIN if dealer_score < 10 else STAND
return SPLIT  # must be two aces
---
# 12 to 16: depends on the dealer
if 12 <= hand_score <= 16:
    return STAND if dealer_score < 7 else HIT
return STAND if hand_score >= 17 else HIT""",
    '''
FACE_CARDS = ("jack", "queen", "king")
NUMBERS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
---
if card == "ace":
    return 11
elif card in FACE_CARDS:  # face cards
    return 10
elif card in NUMBERS:
    return NUMBERS.index(card) + 2
else:
    # With no blackjack it is two aces: split.
    return 0  # anything else
---
total = parse_card(card1) + parse_card(card2)
return total == 21
---
if is_blackjack and dealer_score < 10:
    return "W"
elif is_blackjack:
    return "S"
else:
    return "P"  # must be two aces
---
if hand_score >= 17:
    return "S"
elif hand_score <= 11:
    return "H"
elif dealer_score >= 7:
    return "H"
else:
    return "S"''',
    """
PIPS = ("two", "three", "four", "five", "six", "seven", "eight", "nine")
---
# tried a dict first but match reads nicer to me
match card:
    case "ace":
        return 11
    case "ten" | "jack" | "queen" | "king":
        return 10
return PIPS.index(card) + 2 if card in PIPS else 0
---
points = [parse_card(card1), parse_card(card2)]
return sum(points) == 21
---
if is_blackjack:  # careful, this is the bool
    return STAND if dealer_score > 9 else WIN
return SPLIT
---
risky = hand_score > 16 or (hand_score > 11 and dealer_score < 7)
return STAND if risky else HIT""",
]


def strategy(number):
    top, *bodies = STRATEGIES[number].split("---\n")
    pieces = (textwrap.indent(body.strip("\n"), "    ") for body in bodies)
    skeleton = render(COURSE, COURSE.stage("6"))["strategy.py"]
    text = re.sub(r"    raise NotImplementedError.*", lambda _: next(pieces), skeleton)
    return text.replace("\n\ndef ", f"{top}\n\ndef ", 1)
