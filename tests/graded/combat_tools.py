"""Fighters that the student has never seen, and the contract that every fighter must keep."""

from stages.given.fakes import LoadedRoller
from stages.given.moves import Attack, Defense

from oopdeck.checks import StudentCode, Text, expect_that
from oopdeck.checks.showing import backstage

student = StudentCode("s7_combat", dice="Dice", character="Character")


class FixedRoller(LoadedRoller):
    """A LoadedRoller that can be loaded again: after load(d6=[6, 5]), it rolls 6, 5, 6, 5..."""

    def load(self, **numbers):
        LoadedRoller.__init__(self, **numbers)


def new_subclass(name="Ogre", **methods):
    """A subclass of your Character that adds only describe() and `methods`."""
    describe = {"describe": lambda self: f"{name}, the unheard-of"}
    return type(student.Character)(name, (student.Character,), describe | methods)


def ogre(armor=0, strength=30, roller=None):
    """A plain fighter that attacks with 2d8 and defends with 1d4."""
    return new_subclass()("Ogre", student.Dice(2, 8), student.Dice(1, 4), armor, strength, roller)


@backstage
def fighter(name, attack, defense=1, armor=0, strength=30, log=None, **abilities):
    """A new kind of fighter whose rolls are always the same. Its moves are added to `log`.

    `lethal`, `attack_ability` and `defense_ability` go into its Attack and Defense.
    """
    return kind_of_fighter(name, attack, defense, armor, strength, log, **abilities)()


def kind_of_fighter(name, attack, defense=1, armor=0, strength=30, log=None, **abilities):
    """The class of `fighter(...)`. It lists, in `made`, each of its objects with its roller."""
    base, log = student.Character, [] if log is None else log
    planned = [Attack(attack, abilities.get("lethal", False), abilities.get("attack_ability"))]

    def set_up(self, roller=None):
        dice = student.Dice(1, 100), student.Dice(1, 4)
        base.__init__(self, name, *dice, armor, strength, LoadedRoller(d4=[defense]))
        kind.made.append((self, roller))

    def strike(self):
        log.append(("attack", self))
        return planned[-1]

    def will_attack_with(self, attack):
        planned.append(attack)

    def meet(self, attack):
        met = base.defend(self, attack)
        log.append(("defend", self))
        return Defense(met.roll, met.damage, abilities.get("defense_ability"))

    kind = new_subclass(name, __init__=set_up, attack=strike, defend=meet, made=[])
    kind.will_attack_with = will_attack_with
    return kind


def seated(winner, loser, seat):
    """The two in the order that makes `winner` Player `seat`."""
    return (winner, loser) if seat == 1 else (loser, winner)


def moves(log):
    """The attacks and defenses in a log, as words."""
    return [f"{who.name} {move}s" for move, who in log if move in ("attack", "defend")]


@backstage
def figures(character):
    """Its name, attack dice, defense dice, armor and strength."""
    attack, defense = character.attack_dice, character.defense_dice
    dice = [
        f"{each.count}d{each.sides}"
        if isinstance(each, student.Dice)
        else Text(f"{each!r} (not a Dice)")
        for each in (attack, defense)
    ]
    return character.name, *dice, character.armor, character.strength


def expect_move(got, expected):
    if not (type(got) is type(expected) and vars(got) == vars(expected)):
        expect_that(got, False, repr(expected))
