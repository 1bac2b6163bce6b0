from ..given.moves import Attack, Defense
from .character import Character
from .dice import Dice


class Vampire(Character):
    def __init__(self, roller=None):
        super().__init__("Vampire", Dice(1, 12), Dice(1, 6), 1, 18, roller)

    def describe(self):
        return "The Vampire can use Charm to stop an attack."

    def defend(self, attack):
        coin = self._roller.roll(2)
        if coin == 1:
            return Defense(0, 0, "Charm")
        else:
            return super().defend(attack)


class HarryPotter(Character):
    def __init__(self, roller=None):
        super().__init__("Harry Potter", Dice(2, 6), Dice(2, 6), 0, 10, roller)
        self.has_come_back = False

    def describe(self):
        return "Harry Potter comes back once, thanks to Hogwarts."

    def defend(self, attack):
        result = super().defend(attack)
        if self.strength == 0 and self.has_come_back == False:
            self.has_come_back = True
            self._strength = 20
            result = Defense(result.roll, result.damage, "Hogwarts")
        return result


class Barbarian(Character):
    def __init__(self, roller=None):
        super().__init__("Barbarian", Dice(2, 6), Dice(2, 6), 0, 12, roller)

    def describe(self):
        return "The Barbarian just has a big sword."


class BlueMen(Character):
    def __init__(self, roller=None):
        super().__init__("Blue Men", Dice(2, 10), Dice(3, 6), 3, 12, roller)

    def describe(self):
        return "The Blue Men are a Mob that shrinks when hurt."

    def defend(self, attack):
        outcome = super().defend(attack)
        if self.strength <= 4:
            self.defense_dice = Dice(1, 6)
        elif self.strength <= 8:
            self.defense_dice = Dice(2, 6)
        return outcome


class Medusa(Character):
    def __init__(self, roller=None):
        super().__init__("Medusa", Dice(2, 6), Dice(1, 6), 3, 8, roller)

    def describe(self):
        return "Medusa turns people to stone with her Glare."

    def attack(self):
        normal_attack = super().attack()
        if normal_attack.roll == 12:
            return Attack(12, True, "Glare")
        return normal_attack


ROSTER = (Vampire, HarryPotter, Barbarian, BlueMen, Medusa)
