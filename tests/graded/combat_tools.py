"""Fighters that the student has never seen, and ways to read what fighters did."""

from dataclasses import dataclass, field
from functools import lru_cache

from stages.given.fakes import LoadedRoller
from stages.given.moves import Attack, Defense

from oopdeck.checks import StudentCode, Text, backstage, expect_that

student = StudentCode("s7_combat", dice="Dice", character="Character")


class FixedRoller(LoadedRoller):
    """Dice that show what we choose. After load(d6=[6, 5]), a d6 gives 6, 5, 6, 5 and so on."""

    def load(self, **numbers):
        super().__init__(**numbers)


def new_subclass():
    """A subclass of your Character that adds only describe()."""

    class Ogre(student.Character):
        def describe(self):
            return "Ogre, the unheard-of"

    return Ogre


def subclass_without_describe():
    """A subclass of your Character that adds nothing."""

    class Unfinished(student.Character):
        pass

    return Unfinished


@lru_cache(maxsize=1)  # making a class takes longer than a battle
def _ogre_class(parent):
    return new_subclass()


def ogre(armor=0, strength=30, roller=None):
    """A Character with no ability. It attacks with 2d8 and defends with 1d4."""
    kind = _ogre_class(student.Character)
    return kind("Ogre", student.Dice(2, 8), student.Dice(1, 4), armor, strength, roller)


@backstage
def fighter(name, attack, defense=1, armor=0, strength=30, log=None, **abilities):
    """A Character that always attacks with the number `attack`, and defends with 1 or `defense`.

    Its moves are added to `log`.
    """
    return kind_of_fighter(name, attack, defense, armor, strength, log, **abilities)()


@dataclass
class Script:
    """What the fighters of one kind are like."""

    attack: Attack
    defense_roll: int
    defense_ability: str | None
    armor: int
    strength: int
    log: list
    made: list = field(default_factory=list)  # each fighter, with the roller that it was given


def kind_of_fighter(name, attack, defense=1, armor=0, strength=30, log=None, **abilities):
    """The class of `fighter(...)`, until the next call with this name."""
    kind = _scripted_class(student.Character, name)
    move = Attack(attack, abilities.get("lethal", False), abilities.get("attack_ability"))
    log = [] if log is None else log
    kind.script = Script(move, defense, abilities.get("defense_ability"), armor, strength, log)
    return kind


@lru_cache(maxsize=16)
def _scripted_class(parent, name):
    class Scripted(parent):
        def __init__(self, roller=None):
            script = Scripted.script
            # Through vars(), since a Character may refuse attributes that it does not know.
            vars(self).update(script=script, next_attack=script.attack)
            dice = student.Dice(1, 100), student.Dice(1, 4)
            loaded = LoadedRoller(d4=[script.defense_roll])
            super().__init__(name, *dice, script.armor, script.strength, loaded)
            script.made.append((self, roller))

        def describe(self):
            return f"{name}, the unheard-of"

        def will_attack_with(self, attack):
            vars(self)["next_attack"] = attack

        def attack(self):
            self.script.log.append(("attack", self))
            return self.next_attack

        def defend(self, attack):
            defense = super().defend(attack)
            self.script.log.append(("defend", self))
            if type(defense) is Defense and defense.ability is self.script.defense_ability:
                return defense
            return Defense(defense.roll, defense.damage, self.script.defense_ability)

    Scripted.__name__ = Scripted.__qualname__ = name  # a menu may list a class by its name
    return Scripted


def in_player_order(winner, loser, player):
    """The winner and then the loser if `player` is 1. If it is 2, the loser comes first."""
    return (winner, loser) if player == 1 else (loser, winner)


def moves(log):
    """The attacks and defenses that the fighters made, in order."""
    return [f"{who.name} {move}s" for move, who in log if move in ("attack", "defend")]


@backstage
def stats(character):
    """The fighter's name, attack dice, defense dice, armor and strength."""
    attack, defense = _written(character.attack_dice), _written(character.defense_dice)
    return character.name, attack, defense, character.armor, character.strength


def _written(dice):
    if isinstance(dice, student.Dice):
        return f"{dice.count}d{dice.sides}"
    return Text(f"{dice!r} (not a Dice)")


def expect_move(got, expected):
    if not (type(got) is type(expected) and vars(got) == vars(expected)):
        expect_that(got, False, repr(expected))
