"""The five fighters."""

from dataclasses import replace

from ..given.moves import Attack, Defense
from .character import Character
from .dice import Dice


class Vampire(Character):
    def __init__(self, roller=None) -> None:
        super().__init__("Vampire", Dice(1, 12), Dice(1, 6), armor=1, strength=18, roller=roller)

    def describe(self) -> str:
        return f"{self.name} (Charm)"

    def _charms(self) -> bool:
        return self._roller.roll(2) == 1

    def defend(self, attack: Attack) -> Defense:
        if self._charms():
            return Defense(roll=0, damage=0, ability="Charm")
        return super().defend(attack)


class HarryPotter(Character):
    REVIVED_STRENGTH = 20

    def __init__(self, roller=None) -> None:
        super().__init__("Harry Potter", Dice(2, 6), Dice(2, 6), armor=0, strength=10, roller=roller)
        self._spare_lives = 1

    def describe(self) -> str:
        return f"{self.name} (Hogwarts)"

    def defend(self, attack: Attack) -> Defense:
        outcome = super().defend(attack)
        if self.is_alive or self._spare_lives == 0:
            return outcome
        self._spare_lives -= 1
        self._hp = self.REVIVED_STRENGTH
        return replace(outcome, ability="Hogwarts")


class Barbarian(Character):
    def __init__(self, roller=None) -> None:
        super().__init__("Barbarian", Dice(2, 6), Dice(2, 6), armor=0, strength=12, roller=roller)

    def describe(self) -> str:
        return self.name


class BlueMen(Character):
    def __init__(self, roller=None) -> None:
        super().__init__("Blue Men", Dice(2, 10), Dice(3, 6), armor=3, strength=12, roller=roller)

    def describe(self) -> str:
        return f"{self.name} (Mob)"

    def _lose(self, amount: int) -> None:
        super()._lose(amount)
        self.defense_dice = Dice(max(1, (self.strength + 3) // 4), 6)


class Medusa(Character):
    def __init__(self, roller=None) -> None:
        super().__init__("Medusa", Dice(2, 6), Dice(1, 6), armor=3, strength=8, roller=roller)

    def describe(self) -> str:
        return f"{self.name} (Glare)"

    def attack(self) -> Attack:
        blow = super().attack()
        return replace(blow, lethal=True, ability="Glare") if blow.roll == 12 else blow


ROSTER = (Vampire, HarryPotter, Barbarian, BlueMen, Medusa)
