"""Mistakes in stage 6."""

from .program import Swap, mistake

S = "strategy.py"
LOOK_UP = "return _VALUES.get(card, 0)"
HIT = "hand_score <= 11 or dealer_score >= 7"

MISTAKES = [
    mistake(
        '== "jack" or "queen"',
        "or-with-a-bare-value",
        Swap(S, LOOK_UP, f'if card == "jack" or "queen":\n        return 10\n    {LOOK_UP}'),
    ),
    mistake("unknown card raises", "no-such-item", Swap(S, ".get(card, 0)", "[card]")),
    mistake("unknown card is None", None, Swap(S, ".get(card, 0)", ".get(card)")),
    mistake("ace is 1", "wrong-number", Swap(S, '"ace": 11', '"ace": 1')),
    mistake("eight misspelt", "wrong-item", Swap(S, '"eight": 8', '"eigth": 8')),
    mistake(
        "court cards as in stage 1",
        "wrong-item",
        Swap(
            S,
            '"jack": 10,\n    "queen": 10,\n    "king": 10',
            '"jack": 11, "queen": 12, "king": 13',
        ),
    ),
    mistake("any letter case", "step-too-many", Swap(S, ".get(card, 0)", ".get(card.lower(), 0)")),
    mistake("22 is a blackjack", "wrong-comparison", Swap(S, "== 21", ">= 21")),
    mistake(
        "names added",
        "wrong-condition",
        Swap(S, "return parse_card(card1) + parse_card(card2) ==", "return card1 + card2 =="),
    ),
    mistake("two aces stand", "two-aces-are-not-split", Swap(S, "return SPLIT", "return STAND")),
    mistake(
        "two aces stand against a ten",
        "two-aces-are-not-split",
        Swap(S, "if not is_blackjack:", "if not is_blackjack and dealer_score < 10:"),
    ),
    mistake("dealer's ten forgotten", "wrong-condition", Swap(S, ">= 10", "== 11")),
    mistake("dealer's ace forgotten", "wrong-comparison", Swap(S, ">= 10", "== 10")),
    mistake(
        "dealer's scores listed",
        "wrong-condition",
        Swap(S, "dealer_score >= 7", "dealer_score in range(7, 12)"),
    ),
    mistake("17 hits", "boundary", Swap(S, ">= 17", "> 17")),
    mistake("16 stands", "boundary", Swap(S, ">= 17", ">= 16")),
    mistake("11 stands", "boundary", Swap(S, "<= 11", "< 11")),
    mistake("12 hits", "boundary", Swap(S, "<= 11", "<= 12")),
    mistake("stands against 7", "boundary", Swap(S, ">= 7", "> 7")),
    mistake("hits against 6", "boundary", Swap(S, ">= 7", ">= 6")),
    mistake(
        "dealer tested first",
        "dealer-tested-before-the-hand",
        Swap(S, "if hand_score >= 17:", "if hand_score >= 17 and dealer_score < 7:"),
    ),
    mistake(
        "& for and",
        "bitwise-for-logical",
        Swap(S, HIT, "hand_score <= 11 or (hand_score <= 16 & dealer_score >= 7)"),
    ),
    mistake("words for letters", "wrong-text", Swap(S, 'HIT = "H"', 'HIT = "hit"')),
    mistake(
        "keeps a running total",
        "state-on-the-class",
        Swap(
            S, LOOK_UP, "_VALUES[0] = _VALUES.get(card, _VALUES.get(0, 0))\n    return _VALUES[0]"
        ),
    ),
]
