"""Fighters that the student has never seen, and the contract that every fighter must keep."""

from stages.given.fakes import LoadedRoller
from stages.given.moves import Attack, Defense
from stages.given.roller import RandomRoller

from oopdeck.checks import StudentCode, expect, expect_read_only, expect_that, watch

from .console_tools import expect_text

student = StudentCode("s7_combat", dice="Dice", character="Character")


def new_subclass(name="Ogre", **methods):
    """A subclass of the student's Character that adds only describe() and `methods`."""
    describe = {"describe": lambda self: f"{name}, the unheard-of"}
    return type(student.Character)(name, (student.Character,), describe | methods)


def ogre(armor=0, strength=30, roller=None):
    """A plain fighter that attacks with 2d8 and defends with 1d4."""
    return new_subclass()("Ogre", student.Dice(2, 8), student.Dice(1, 4), armor, strength, roller)


def fighter(name, attack, defense=1, armor=0, strength=30, log=None, **abilities):
    """A new kind of fighter whose rolls are always the same. Its moves are added to `log`.

    `lethal`, `attack_ability` and `defense_ability` go into its Attack and Defense.
    """
    return kind_of_fighter(name, attack, defense, armor, strength, log, **abilities)()


def kind_of_fighter(name, attack, defense=1, armor=0, strength=30, log=None, **abilities):
    """The class of `fighter(...)`. It lists, in `made`, each of its objects with its roller."""
    base, log = student.Character, [] if log is None else log

    def set_up(self, roller=None):
        dice = student.Dice(1, 100), student.Dice(1, 4)
        base.__init__(self, name, *dice, armor, strength, LoadedRoller(d4=[defense]))
        kind.made.append((self, roller))

    def strike(self):
        log.append(("attack", self))
        return Attack(attack, abilities.get("lethal", False), abilities.get("attack_ability"))

    def meet(self, attack):
        met = base.defend(self, attack)
        log.append(("defend", self))
        return Defense(met.roll, met.damage, abilities.get("defense_ability"))

    kind = new_subclass(name, __init__=set_up, attack=strike, defend=meet, made=[])
    return kind


def moves(log):
    """The attacks and defenses in a log, as words."""
    return [f"{who.name} {move}s" for move, who in log if move in ("attack", "defend")]


def figures(character):
    """Its name, attack dice, defense dice, armor and strength."""
    attack, defense = character.attack_dice, character.defense_dice
    dice = [f"{each.count}d{each.sides}" for each in (attack, defense)]
    return character.name, *dice, character.armor, character.strength


def expect_move(got, expected):
    same = type(got) is type(expected) and vars(got) == vars(expected)
    expect_that(got, same, repr(expected))


# The contract: what Battle and Menu may count on, whatever the kind of fighter.


def expect_a_character(kind):
    character = kind()
    expect_that(character, isinstance(character, student.Character), "a subclass of Character")
    expect_text(character.describe(), character.name)
    expect_read_only(character, "strength", 99)
    expect_read_only(character, "is_alive", False)


def expect_proper_moves(kind):
    """Over a long beating, it returns proper moves, keeps its strength in order, and falls."""
    for character in [kind(), kind(RandomRoller(1)), kind(roller=RandomRoller(2))]:
        expect_that(character.strength, character.is_alive is True, "a new fighter to be alive")
        for roll in range(2, 400):
            attack = character.attack()
            expect_that(attack, isinstance(attack, Attack) and attack.roll >= 0, "an Attack")
            defense = character.defend(Attack(roll))
            expect_that(defense, isinstance(defense, Defense) and defense.damage >= 0, "a Defense")
            expect_that(character.strength, character.strength >= 0, "a strength of 0 or more")
            expect(character.is_alive, character.strength > 0)
            if not character.is_alive:
                break
        expect_that(character.strength, not character.is_alive, "0, after so many huge attacks")


def expect_no_shared_state(kind):
    """Beating one to the ground leaves another, and the next to be made, as they were."""
    beaten, other = kind(RandomRoller(1)), kind(RandomRoller(2))
    before = figures(other)
    for roll in range(2, 400):
        if beaten.is_alive:
            beaten.defend(Attack(roll))
    expect(figures(other), before)
    expect(figures(kind(RandomRoller(2))), before)


def base_methods_reached(kind):
    """Which of Character's attack and defend run in a few ordinary exchanges."""
    calls = {name: watch(student.Character, name) for name in ("attack", "defend")}
    for seed in range(40):
        character = kind(RandomRoller(seed))
        character.attack()
        character.defend(Attack(9))
        if all(each.count for each in calls.values()):
            break
    return [name for name, each in calls.items() if each.count]


def expect_to_stand_in_for_any_character(kind):
    expect_a_character(kind)
    expect_proper_moves(kind)
    expect_no_shared_state(kind)
