"""A Blackjack table with a deck of its own, so that it needs no other stage."""

import random
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from .console import Console
from .prompts import choose
from .screen import draw_seat, ending, heading

NAMES = {
    "A": "ace",
    "2": "two",
    "3": "three",
    "4": "four",
    "5": "five",
    "6": "six",
    "7": "seven",
    "8": "eight",
    "9": "nine",
    "10": "ten",
    "J": "jack",
    "Q": "queen",
    "K": "king",
}
ADVICE = {"S": "stand", "H": "hit", "P": "split", "W": "take the win"}
MOVES = {"h": "hit", "s": "stand"}
SPLIT = {"p": "split"}
VERDICTS = {"won": "you win!", "lost": "the dealer wins.", "tied": "a tie."}
HEADLINES = {"won": "You win!", "lost": "You lose.", "tied": "Nobody wins."}


class TableCard(NamedTuple):
    suit: str
    symbol: str

    @property
    def points(self) -> int:
        """What the card counts, with an ace as 1."""
        return min(10, list(NAMES).index(self.symbol) + 1)


Hand = list[TableCard]


def total(hand: Hand) -> int:
    """The hand's best total: one ace counts 11 if that does not go over 21."""
    points = sum(card.points for card in hand)
    has_ace = any(card.symbol == "A" for card in hand)
    return points + 10 if has_ace and points <= 11 else points


def shuffled_deck() -> Hand:
    deck = [TableCard(suit, symbol) for suit in "♥♣♦♠" for symbol in NAMES]
    random.shuffle(deck)
    return deck


class Table:
    """One player against the dealer. A pair may be split once."""

    def __init__(
        self,
        console: Console,
        advise: Callable[[str, str, str], str],
        new_deck: Callable[[], Hand] = shuffled_deck,
    ) -> None:
        self._console = console
        self._advise = advise
        self._new_deck = new_deck
        self._deck: Hand = []
        self._ends: list[tuple[str, str]] = []
        self.score: Counter[str] = Counter()

    def play_round(self) -> None:
        self._deck = self._new_deck()
        self._ends.clear()
        hand, dealer = [self._deal(), self._deal()], [self._deal(), self._deal()]
        self._console.show(heading("New hand"))
        self._console.show(draw_seat("Dealer", "Dealer", [dealer[0], None]))
        self._show("You", hand)
        advice = self._advise(*(NAMES[card.symbol] for card in (*hand, dealer[0])))
        self._console.show(f"Alex's strategy says: {ADVICE.get(advice, repr(advice))}")

        if total(hand) == 21:
            self._show("Dealer", dealer)
            self._settle("Blackjack", "tied" if total(dealer) == 21 else "won")
        else:
            self._finish(self._play_hand("You", hand, may_split=True), dealer)
        self._show_ending()

    def _show_ending(self) -> None:
        """After a split, two hands count."""
        ends = Counter(end for end, _ in self._ends)
        outcome = "tied"
        if ends["won"] != ends["lost"]:
            outcome = "won" if ends["won"] > ends["lost"] else "lost"
        reasons = " ".join(f"{reason}: {VERDICTS[end]}" for end, reason in self._ends)
        score = ", ".join(f"{end} {self.score[end]}" for end in VERDICTS)
        self._console.show(ending(outcome, f"{HEADLINES[outcome]}\n{reasons}\nScore: {score}"))

    def _play_hand(self, label: str, hand: Hand, may_split: bool = False) -> list[Hand]:
        """Let the player finish a hand. A split makes two of it."""
        while total(hand) < 21:
            if may_split and len(hand) == 2 and hand[0].points == hand[1].points:
                move = choose(self._console, "(h)it, (s)tand or s(p)lit?", MOVES | SPLIT)
            else:
                move = choose(self._console, "(h)it or (s)tand?", MOVES)
            if move == "split":
                return self._split(hand)
            if move == "stand":
                break
            hand.append(self._deal())
            self._show(label, hand)
        return [hand]

    def _split(self, pair: Hand) -> list[Hand]:
        hands = []
        for number, card in enumerate(pair, start=1):
            label, hand = f"Your hand {number}", [card, self._deal()]
            self._show(label, hand)
            hands += self._play_hand(label, hand)
        return hands

    def _finish(self, hands: list[Hand], dealer: Hand) -> None:
        dealer_has_blackjack = total(dealer) == 21
        if any(total(hand) <= 21 for hand in hands):
            self._show("Dealer", dealer)
            while total(dealer) < 17:
                dealer.append(self._deal())
                self._show("Dealer draws", dealer)
        for hand in hands:
            yours, theirs = total(hand), total(dealer)
            if yours > 21:
                self._settle(f"{yours} is over 21", "lost")
            elif dealer_has_blackjack:
                self._settle("The dealer has blackjack", "lost")
            elif theirs > 21:
                self._settle(f"The dealer's {theirs} is over 21", "won")
            else:
                end = "won" if yours > theirs else "lost" if yours < theirs else "tied"
                self._settle(f"{yours} against {theirs}", end)

    def _settle(self, reason: str, end: str) -> None:
        self.score[end] += 1
        self._ends.append((end, reason))

    def _deal(self) -> TableCard:
        return self._deck.pop(0)

    def _show(self, label: str, hand: Hand) -> None:
        seat = {"Dealer draws": "Dealer", "Your hand 1": "You"}.get(label, label)
        self._console.show(draw_seat(seat, f"{label}: {total(hand)}", hand))
