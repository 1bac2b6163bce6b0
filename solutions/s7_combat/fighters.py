"""The five fighters. Each is built like Vampire(roller=None)."""

import run_button  # lets you run this file by itself

from ..given.moves import Attack, Defense
from ..given.roller import Roller
from .character import Character
from .dice import Dice


class Barbarian(Character):
    """Barbarian: attack 2d6, defense 2d6, armor 0, strength 12. No ability."""

    def __init__(self, roller: Roller | None = None) -> None:
        super().__init__("Barbarian", Dice(2, 6), Dice(2, 6), armor=0, strength=12, roller=roller)

    def describe(self) -> str:
        return f"{self.name}: a big sword and no tricks."


class Medusa(Character):
    """Medusa: attack 2d6, defense 1d6, armor 3, strength 8.

    Glare: an attack roll of 12 is lethal.
    """

    def __init__(self, roller: Roller | None = None) -> None:
        super().__init__("Medusa", Dice(2, 6), Dice(1, 6), armor=3, strength=8, roller=roller)

    def describe(self) -> str:
        return f"{self.name}: on a roll of 12, her Glare turns a foe to stone."

    def attack(self) -> Attack:
        attack = super().attack()
        if attack.roll == 12:
            return Attack(attack.roll, lethal=True, ability="Glare")
        return attack


class Vampire(Character):
    """Vampire: attack 1d12, defense 1d6, armor 1, strength 18.

    Charm: for each attack on it, call roller.roll(2) once. On a 1, the attack does nothing.
    """

    def __init__(self, roller: Roller | None = None) -> None:
        super().__init__("Vampire", Dice(1, 12), Dice(1, 6), armor=1, strength=18, roller=roller)

    def describe(self) -> str:
        return f"{self.name}: half the time, its Charm stops an attack."

    def defend(self, attack: Attack) -> Defense:
        if self._roller.roll(2) == 1:
            return Defense(roll=0, damage=0, ability="Charm")
        return super().defend(attack)


class BlueMen(Character):
    """Blue Men: attack 2d10, defense 3d6, armor 3, strength 12.

    Mob: they lose a defense die for every 4 points of damage, counted over the whole fight.
    """

    def __init__(self, roller: Roller | None = None) -> None:
        super().__init__("Blue Men", Dice(2, 10), Dice(3, 6), armor=3, strength=12, roller=roller)

    def describe(self) -> str:
        return f"{self.name}: a Mob that loses a defense die for every 4 damage."

    def defend(self, attack: Attack) -> Defense:
        defense = super().defend(attack)
        dice_left = (self.strength + 3) // 4  # one for every 4 strength, rounded up
        self.defense_dice = Dice(dice_left, self.defense_dice.sides)
        return defense


class HarryPotter(Character):
    """Harry Potter: attack 2d6, defense 2d6, armor 0, strength 10.

    Hogwarts: the first time that his strength reaches 0, it becomes 20.
    """

    def __init__(self, roller: Roller | None = None) -> None:
        super().__init__(
            "Harry Potter", Dice(2, 6), Dice(2, 6), armor=0, strength=10, roller=roller
        )
        self._has_revived = False

    def describe(self) -> str:
        return f"{self.name}: when he first falls, Hogwarts brings him back at strength 20."

    def defend(self, attack: Attack) -> Defense:
        defense = super().defend(attack)
        if self.is_alive or self._has_revived:
            return defense
        self._has_revived = True
        self._strength = 20
        return Defense(defense.roll, defense.damage, ability="Hogwarts")


ROSTER = (Vampire, HarryPotter, Barbarian, BlueMen, Medusa)
