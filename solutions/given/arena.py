"""Watches any fighters, so that a screen with pictures can show their dice and their strength."""

from collections.abc import Callable, Sequence
from typing import Any

from .moves import Attack, Defense
from .roller import Roller
from .screen import picture

ICONS = {
    "Vampire": "🧛",
    "Harry Potter": "🧙",
    "Barbarian": "🪓",
    "Blue Men": "👥",
    "Medusa": "🐍",
}
RULES = (
    "The fighters take turns to attack, and both roll dice. 2d6 means two dice with 6 sides.",
    "The damage is the attack roll, minus the defense roll, minus the armor.",
    "Damage takes away strength. A fighter with no strength left has lost.",
)


class Arena:
    """It is also the fighters' roller, so that it sees each die. Player 1 always attacks first."""

    def __init__(self, roller: Roller) -> None:
        self.owners = ["Player 1", "Player 2"]
        self.pair: list[Any] = []  # the two who fought last
        self._roller = roller
        self._rolls: list[tuple[int, int]] = []
        self._attacker: Any = None
        self._attack_dice: list[int] = []

    def roll(self, sides: int) -> int:
        number = self._roller.roll(sides)
        self._rolls.append((sides, number))
        return number

    def watched(self, kind: Any) -> Any:
        """Return a subclass of `kind` that tells the arena of each attack and defense."""
        arena = self

        class Watched(kind):  # type: ignore[misc]
            def attack(self) -> Any:
                arena._rolls.clear()
                attack = super().attack()
                arena._attacker, arena._attack_dice = self, arena._rolled(self.attack_dice)
                return attack

            def defend(self, attack: Attack) -> Any:
                arena._rolls.clear()
                self.most_strength = max(most_strength(self), self.strength)
                defense = super().defend(attack)
                arena._show_strike(self, attack, defense)
                return defense

        Watched.__name__ = Watched.__qualname__ = kind.__name__
        return Watched

    def show_roster(self, kinds: Sequence[Callable[[Roller], Any]]) -> None:
        fighters = [describe(kind(self._roller)) for kind in kinds]
        picture("fighters", fighters=fighters, caption="")

    def _rolled(self, dice: Any) -> list[int]:
        """The latest rolls, without any coin that an ability tossed."""
        return [number for sides, number in self._rolls if sides == dice.sides]

    def _show_strike(self, defender: Any, attack: Attack, defense: Defense) -> None:
        attacker = self._attacker
        if attacker is None:
            return
        if {id(attacker), id(defender)} != {id(fighter) for fighter in self.pair}:
            self.pair = [attacker, defender]
        left, right = describe(attacker), describe(defender)
        left.update(move=f"attacks with {attack.roll}", dice=self._attack_dice)
        left.update(ability=attack.ability or "")
        right.update(move=f"defends with {defense.roll}", dice=self._rolled(defender.defense_dice))
        right.update(ability=defense.ability or "", damage=defense.damage)
        if attacker is not self.pair[0]:
            left, right = right, left
        left["owner"], right["owner"] = self.owners
        caption = f"{defender.name} takes {defense.damage or 'no'} damage."
        picture("fighters", fighters=[left, right], caption=caption)


def most_strength(fighter: Any) -> Any:
    return getattr(fighter, "most_strength", fighter.strength)


def describe(fighter: Any) -> dict[str, Any]:
    """What a picture of a fighter shows."""
    dice = f"attack {fighter.attack_dice}\ndefense {fighter.defense_dice}"
    return {
        "icon": ICONS.get(fighter.name, "🦸"),
        "name": fighter.name,
        "owner": "",
        "strength": fighter.strength,
        "most": max(most_strength(fighter), fighter.strength),
        "facts": f"{dice}\narmor {fighter.armor}",
        "move": "",
        "dice": [],
        "damage": 0,
        "ability": "",
    }
