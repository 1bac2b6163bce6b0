from stages.given.moves import Attack, Defense
from stages.s7_combat.character import Character
from stages.s7_combat.dice import Dice

# attack, defense, armor, strength
STATS = {
    "Vampire": ((1, 12), (1, 6), 1, 18),
    "Harry Potter": ((2, 6), (2, 6), 0, 10),
    "Barbarian": ((2, 6), (2, 6), 0, 12),
    "Blue Men": ((2, 10), (3, 6), 3, 12),
    "Medusa": ((2, 6), (1, 6), 3, 8),
}


def stats_for(name):
    att, dfn, armor, strength = STATS[name]
    return name, Dice(att[0], att[1]), Dice(dfn[0], dfn[1]), armor, strength


class Vampire(Character):
    def __init__(self, roller=None):
        super().__init__(*stats_for("Vampire"), roller)

    def describe(self):
        return self.name + " - special: Charm"

    def defend(self, attack):
        coin = self._rng.roll(2)
        if coin == 1:
            answer = Defense(0, 0, ability="Charm")
        else:
            answer = super().defend(attack)
        return answer


class HarryPotter(Character):
    def __init__(self, roller=None):
        super().__init__(*stats_for("Harry Potter"), roller)
        self._deaths = 0

    def describe(self):
        return self.name + " - special: Hogwarts"

    def defend(self, attack):
        d = super().defend(attack)
        if not self.is_alive:
            self._deaths += 1
            if self._deaths == 1:
                self._health = 20
                d = Defense(d.roll, d.damage, ability="Hogwarts")
        return d


class Barbarian(Character):
    def __init__(self, roller=None):
        super().__init__(*stats_for("Barbarian"), roller)

    def describe(self):
        return self.name + " - nothing special"


class BlueMen(Character):
    def __init__(self, roller=None):
        super().__init__(*stats_for("Blue Men"), roller)

    def describe(self):
        return self.name + " - special: Mob"

    def defend(self, attack):
        res = super().defend(attack)
        taken = 12 - self.strength
        self.defense_dice.count = max(3 - taken // 4, 1)
        return res


class Medusa(Character):
    def __init__(self, roller=None):
        super().__init__(*stats_for("Medusa"), roller)

    def describe(self):
        return self.name + " - special: Glare"

    def attack(self):
        rolled = super().attack().roll
        if rolled != 12:
            return Attack(rolled)
        return Attack(rolled, lethal=True, ability="Glare")


ROSTER = (
    Vampire,
    HarryPotter,
    Barbarian,
    BlueMen,
    Medusa,
)
