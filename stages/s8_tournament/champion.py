"""A sixth fighter, of your own invention."""

import run_button  # lets you run this file by itself

from ..given.moves import Attack, Defense
from ..given.roller import Roller
from ..s7_combat.character import Character
from ..s7_combat.dice import Dice


class Champion(Character):
    """Built like Champion(roller=None). You choose its name, its numbers and its ability."""

    # Task 8.1: Invent a fighter
