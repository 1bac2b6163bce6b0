"""Fighters that the student has never seen, and the contract that every fighter must keep."""

from dataclasses import dataclass, field

from stages.given.fakes import LoadedRoller
from stages.given.moves import Attack, Defense

from oopdeck.checks import StudentCode, Text, expect_that
from oopdeck.checks.showing import backstage

student = StudentCode("s7_combat", dice="Dice", character="Character")
_subclasses = {}


class FixedRoller(LoadedRoller):
    """A LoadedRoller that can be loaded again: after load(d6=[6, 5]), it rolls 6, 5, 6, 5..."""

    def load(self, **numbers):
        LoadedRoller.__init__(self, **numbers)


def new_subclass(name="Ogre", **methods):
    """A subclass of your Character that adds only describe() and `methods`."""
    describe = {"describe": lambda self: f"{name}, the unheard-of"}
    return type(student.Character)(name, (student.Character,), describe | methods)


def _subclass(name, **methods):
    """The same, made only once for each Character: making a class costs more than a battle."""
    kind = _subclasses.get((name, *methods))
    if kind is None or kind.__base__ is not student.Character:
        kind = _subclasses[(name, *methods)] = new_subclass(name, **methods)
    return kind


def ogre(armor=0, strength=30, roller=None):
    """A plain fighter that attacks with 2d8 and defends with 1d4."""
    return _subclass("Ogre")(
        "Ogre", student.Dice(2, 8), student.Dice(1, 4), armor, strength, roller
    )


@backstage
def fighter(name, attack, defense=1, armor=0, strength=30, log=None, **abilities):
    """A new kind of fighter whose rolls are always the same. Its moves are added to `log`.

    `lethal`, `attack_ability` and `defense_ability` go into its Attack and Defense.
    """
    return kind_of_fighter(name, attack, defense, armor, strength, log, **abilities)()


@dataclass
class _Script:
    """What the fighters of one kind are like."""

    figures: tuple
    attack: Attack
    defense_ability: str | None
    log: list
    made: list = field(default_factory=list)


def kind_of_fighter(name, attack, defense=1, armor=0, strength=30, log=None, **abilities):
    """The class of `fighter(...)`, until the next call with this name."""
    kind = _subclass(name, __init__=_set_up, attack=_strike, defend=_meet, will_attack_with=_plan)
    move = Attack(attack, abilities.get("lethal", False), abilities.get("attack_ability"))
    figures, log = (name, defense, armor, strength), [] if log is None else log
    kind.script = _Script(figures, move, abilities.get("defense_ability"), log)
    return kind


def _set_up(self, roller=None):
    kind, make_dice = type(self), student.Dice
    name, defense, armor, strength = kind.script.figures
    vars(self).update(script=kind.script, next_attack=kind.script.attack)
    dice = make_dice(1, 100), make_dice(1, 4)
    student.Character.__init__(self, name, *dice, armor, strength, LoadedRoller(d4=[defense]))
    kind.script.made.append((self, roller))


def _strike(self):
    self.script.log.append(("attack", self))
    return self.next_attack


def _meet(self, attack):
    met = type(self).__base__.defend(self, attack)
    self.script.log.append(("defend", self))
    ability = self.script.defense_ability
    is_plain = type(met) is Defense and met.ability is ability
    return met if is_plain else Defense(met.roll, met.damage, ability)


def _plan(self, attack):
    vars(self)["next_attack"] = attack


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
