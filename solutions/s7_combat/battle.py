"""A fight between any two characters."""

import run_button  # lets you run this file by itself

from ..given.console import Console
from .character import Character


class Battle:
    """`first` is Player 1 and `second` is Player 2. A battle shows, and never asks."""

    def __init__(self, first: Character, second: Character, console: Console) -> None:
        """Keep the two fighters and the console."""
        self._first = first
        self._second = second
        self._console = console

    def play_round(self) -> None:
        """`first` attacks `second`; then `second`, if still alive, attacks `first`.

        Each strike shows both rolls, the armor, the damage, the strength left and any ability.
        """
        self._strike(self._first, self._second)
        if self._second.is_alive:
            self._strike(self._second, self._first)

    def play(self) -> Character:
        """Play rounds until one falls, and return the winner.

        Show both final strengths, and the winner's name with "Player 1" or "Player 2".
        """
        while self._first.is_alive and self._second.is_alive:
            self.play_round()
        winner = self._first if self._first.is_alive else self._second
        self._console.show(f"\n{self._bar(self._first)}\n{self._bar(self._second)}")
        self._console.show(f"{self._label(winner)} wins!")
        return winner

    def _strike(self, attacker: Character, defender: Character) -> None:
        attack = attacker.attack()
        defense = defender.defend(attack)
        lines = [
            f"\n{self._label(attacker)} attacks",
            f"  attack {attack.roll}, defense {defense.roll}, armor {defender.armor}: "
            f"{defense.damage} damage",
        ]
        if attack.ability:
            lines.append(f"  * {attacker.name}: {attack.ability}!")
        if defense.ability:
            lines.append(f"  * {defender.name}: {defense.ability}!")
        lines.append(f"  {self._bar(defender)}")
        self._console.show("\n".join(lines))

    def _label(self, fighter: Character) -> str:
        number = 1 if fighter is self._first else 2
        return f"{fighter.name} (Player {number})"

    def _bar(self, fighter: Character) -> str:
        bar = "█" * fighter.strength
        return f"{self._label(fighter):<24} {bar:░<20} {fighter.strength}"
