"""The five fighters. Each is built like Vampire(roller=None)."""

import run_button  # lets you run this file by itself

from ..given.moves import Attack, Defense
from ..given.roller import Roller
from .character import Character
from .dice import Dice


class Barbarian(Character):
    """Barbarian: attack 2d6, defense 2d6, armor 0, strength 12. No ability."""

    # Task 7.4: Barbarian and Medusa


class Medusa(Character):
    """Medusa: attack 2d6, defense 1d6, armor 3, strength 8.

    Glare: an attack roll of 12 is lethal.
    """

    # Task 7.4: Barbarian and Medusa


class Vampire(Character):
    """Vampire: attack 1d12, defense 1d6, armor 1, strength 18.

    Charm: for each attack on it, call roller.roll(2) once. On a 1, the attack does nothing.
    """

    # Task 7.5: Vampire


class BlueMen(Character):
    """Blue Men: attack 2d10, defense 3d6, armor 3, strength 12.

    Mob: they lose a defense die for every 4 points of damage, counted over the whole fight.
    """

    # Task 7.6: Blue Men


class HarryPotter(Character):
    """Harry Potter: attack 2d6, defense 2d6, armor 0, strength 10.

    Hogwarts: the first time that his strength reaches 0, it becomes 20.
    """

    # Task 7.7: Harry Potter


ROSTER = (Vampire, HarryPotter, Barbarian, BlueMen, Medusa)
