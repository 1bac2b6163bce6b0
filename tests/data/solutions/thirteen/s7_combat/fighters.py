from ..given.moves import Attack, Defense
from .character import Character
from .dice import Dice


class Vampire(Character):
    def __init__(self, roller=None):
        super().__init__("Vampire", Dice(1, 12), Dice(1, 6), 1, 18, roller)

    def describe(self):
        return "Vampire: may stop an attack with Charm"

    def _charm_works(self):
        coin = self._roller.roll(2)
        return coin == 1

    def defend(self, attack):
        charmed = self._charm_works()
        if charmed:
            return Defense(0, 0, "Charm")
        return super().defend(attack)


class HarryPotter(Character):
    def __init__(self, roller=None):
        super().__init__("Harry Potter", Dice(2, 6), Dice(2, 6), 0, 10, roller)
        self._has_spare_life = True

    def describe(self):
        return "Harry Potter: comes back once, thanks to Hogwarts"

    def _should_revive(self):
        is_down = not self.is_alive
        return is_down and self._has_spare_life

    def _revive(self):
        self._has_spare_life = False
        self._strength = 20

    def defend(self, attack):
        outcome = super().defend(attack)
        if self._should_revive():
            self._revive()
            return Defense(outcome.roll, outcome.damage, "Hogwarts")
        return outcome


class Barbarian(Character):
    def __init__(self, roller=None):
        super().__init__("Barbarian", Dice(2, 6), Dice(2, 6), 0, 12, roller)

    def describe(self):
        return "Barbarian: just a big sword"


class BlueMen(Character):
    def __init__(self, roller=None):
        super().__init__("Blue Men", Dice(2, 10), Dice(3, 6), 3, 12, roller)

    def describe(self):
        return "Blue Men: a Mob that shrinks when hurt"

    def _dice_left(self):
        damage_taken = 12 - self.strength
        dice_lost = damage_taken // 4
        return max(1, 3 - dice_lost)

    def _shrink(self):
        self.defense_dice = Dice(self._dice_left(), 6)

    def defend(self, attack):
        result = super().defend(attack)
        self._shrink()
        return result


class Medusa(Character):
    def __init__(self, roller=None):
        super().__init__("Medusa", Dice(2, 6), Dice(1, 6), 3, 8, roller)

    def describe(self):
        return "Medusa: her Glare turns you to stone"

    def _is_glare(self, blow):
        return blow.roll == 12

    def attack(self):
        blow = super().attack()
        if self._is_glare(blow):
            return Attack(12, lethal=True, ability="Glare")
        return blow


ROSTER = (Vampire, HarryPotter, Barbarian, BlueMen, Medusa)
