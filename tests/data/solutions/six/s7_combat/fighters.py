from stages.given.moves import Attack, Defense
from stages.s7_combat.character import Character
from stages.s7_combat.dice import Dice

# attack, defense, armor, strength
STATS = {
    'Vampire': ((1, 12), (1, 6), 1, 18),
    'Harry Potter': ((2, 6), (2, 6), 0, 10),
    'Barbarian': ((2, 6), (2, 6), 0, 12),
    'Blue Men': ((2, 10), (3, 6), 3, 12),
    'Medusa': ((2, 6), (1, 6), 3, 8),
}


def statsFor(name):
    att, dfn, armor, strength = STATS[name]
    return name, Dice(*att), Dice(*dfn), armor, strength


class Vampire(Character):
    def __init__(self, roller=None):
        super().__init__(*statsFor('Vampire'), roller)

    def describe(self):
        return '{} (ability: Charm)'.format(self.name)

    def defend(self, attack):
        if self._rng.roll(2) == 2:
            reply = super().defend(attack)
        else:
            reply = Defense(0, 0, ability='Charm')
        return reply


class HarryPotter(Character):
    def __init__(self, roller=None):
        super().__init__(*statsFor('Harry Potter'), roller)
        self._deaths = 0

    def describe(self):
        return '{} (ability: Hogwarts)'.format(self.name)

    def defend(self, attack):
        met = super().defend(attack)
        if not self.is_alive:
            self._deaths += 1
            if self._deaths == 1:
                self._health = 20
                met = Defense(met.roll, met.damage, ability='Hogwarts')
        return met


class Barbarian(Character):
    def __init__(self, roller=None):
        super().__init__(*statsFor('Barbarian'), roller)

    def describe(self):
        return '{} (no ability)'.format(self.name)


class BlueMen(Character):
    def __init__(self, roller=None):
        super().__init__(*statsFor('Blue Men'), roller)

    def describe(self):
        return '{} (ability: Mob)'.format(self.name)

    def _diceLeft(self):
        if self.strength >= 9:
            return 3
        if self.strength >= 5:
            return 2
        return 1

    def defend(self, attack):
        answer = super().defend(attack)
        self.defense_dice = Dice(self._diceLeft(), 6)
        return answer


class Medusa(Character):
    def __init__(self, roller=None):
        super().__init__(*statsFor('Medusa'), roller)

    def describe(self):
        return '{} (ability: Glare)'.format(self.name)

    def attack(self):
        swing = super().attack()
        if swing.roll == 12:
            swing = Attack(swing.roll, lethal=True, ability='Glare')
        return swing


ROSTER = (
    Vampire,
    HarryPotter,
    Barbarian,
    BlueMen,
    Medusa,
)
