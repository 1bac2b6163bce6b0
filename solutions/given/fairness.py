"""Measures how often one kind of fighter beats the others. The same code gives the same rates."""

from collections.abc import Callable, Iterable
from typing import Any

from .roller import RandomRoller, Roller

FIGHTS_PER_SEAT = 100
MOST_ROUNDS = 100
FAIR_PERCENT = 35, 65

Kind = Callable[[Roller], Any]


def win_rates(kind: Kind, roster: Iterable[Kind]) -> dict[str, float]:
    """The percentage of fights that `kind` wins against each of `roster`, from both seats."""
    rates = {}
    for other in roster:
        own_dice, other_dice = RandomRoller(1), RandomRoller(2)
        wins = 0
        for _ in range(FIGHTS_PER_SEAT):
            wins += winning_seat(kind(own_dice), other(other_dice)) == 1
            wins += winning_seat(other(other_dice), kind(own_dice)) == 2
        rates[other(other_dice).name] = 100 * wins / (2 * FIGHTS_PER_SEAT)
    return rates


def winning_seat(first: Any, second: Any) -> int | None:
    """Fight in silence. None is a draw, which is no win."""
    for _ in range(MOST_ROUNDS):
        for seat, attacker, defender in ((1, first, second), (2, second, first)):
            defender.defend(attacker.attack())
            if not defender.is_alive:
                return seat
    return None


def overall(rates: dict[str, float]) -> float:
    return sum(rates.values()) / len(rates)


def table(rates: dict[str, float]) -> str:
    rows = [
        *((f"against {name}", rate) for name, rate in rates.items()),
        ("overall", overall(rates)),
    ]
    return "\n".join(
        f"{label:<21}{rate:5.1f}%  {'█' * round(rate / 5):░<20}" for label, rate in rows
    )
