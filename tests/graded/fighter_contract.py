"""What Battle and Menu may count on, whatever the kind of fighter."""

import random
from contextlib import suppress

from stages.given.moves import Attack, Defense
from stages.given.roller import RandomRoller

from oopdeck.checks import (
    expect,
    expect_read_only,
    expect_that,
    retold,
    standing_in,
    student_module,
    watch,
)

from .combat_tools import new_subclass, stats, student
from .console_tools import expect_text


def expect_to_stand_in_for_any_character(kind):
    expect_a_character(kind)
    expect_proper_moves(kind)
    expect_no_shared_state(kind)
    for seed in range(2, 12):
        expect_to_fight_as_if_alone(kind, seed)


@retold
def expect_a_character(kind):
    character = kind()
    expect(isinstance(character, student.Character), True)
    expect(character.is_alive, True)
    expect_text(character.describe(), character.name)
    expect_read_only(character, "strength", 99)
    expect_read_only(character, "is_alive", False)
    attack = character.attack()
    expect_that(attack, isinstance(attack, Attack), "an Attack")


@retold
def expect_proper_moves(kind):
    for seed in range(3):
        character = kind(roller=RandomRoller(seed))
        for roll in range(2, 400):
            attack = character.attack()
            expect_that(attack, isinstance(attack, Attack) and attack.roll >= 0, "an Attack")
            defense = character.defend(Attack(roll))
            expect_that(defense, isinstance(defense, Defense) and defense.damage >= 0, "a Defense")
            expect_that(character.strength, character.strength >= 0, "a strength of 0 or more")
            expect(character.is_alive, character.strength > 0)
            if character.strength == 0:
                break
        expect_that(character.strength, character.strength == 0, "0, after so many huge attacks")


def beat(character):
    """Attacks the character with higher and higher rolls, until its strength is 0."""
    for roll in [9, 14, 20, 40, *[99] * 10]:
        if character.strength > 0:
            character.defend(Attack(roll))


@retold
def expect_no_shared_state(kind):
    bystander = kind(RandomRoller(1))
    before = stats(bystander)
    beat(kind(RandomRoller(2)))
    expect(stats(bystander), before)
    expect(stats(kind(RandomRoller(1))), before)
    expect_to_fight_as_if_alone(kind, seed=1)


def fight(kind, seed, among_others=False):
    """A new fighter's attack, defense and strength in each turn of a fight. With
    `among_others`, other fighters of its class are made, and fight, between its turns.
    """
    character, other, moves = kind(RandomRoller(seed)), None, []
    for turn, roll in enumerate([9, 11, 10, 13, 12, 15, 14, 20, 25, 30, 40]):
        if among_others and (turn % 3 == 0 or not other.is_alive):
            other = kind(RandomRoller(100 + turn))
        if among_others and turn != 3:
            other.attack()
            other.defend(Attack(roll + 4))
        random.seed(turn)  # to take chance from `random` is another mistake
        moves += [character.attack(), character.defend(Attack(roll)), character.strength]
        if not character.is_alive:
            break
    return moves


def on_fresh_code(kind, use, *arguments):
    """`use(kind, ...)`, with nothing left on any class from before."""
    with standing_in({}):
        module = student_module(kind.__module__.removeprefix("stages."))
        return use(getattr(module, kind.__name__), *arguments)


@retold
def expect_to_fight_as_if_alone(kind, seed):
    expect_the_fight_of_one_alone(fight(kind, seed, among_others=True), kind, seed)


def expect_the_fight_of_one_alone(moves, kind, seed):
    if moves == fight(kind, seed):
        return
    alone = on_fresh_code(kind, fight, seed)
    if alone != on_fresh_code(kind, fight, seed):
        return  # it does not go by its roller, which is another mistake
    for got, wanted in zip(moves, alone, strict=False):
        if got != wanted:
            expect_that(got, False, f"{wanted!r}, as when no other fighter of its class is made")


def base_methods_reached(kind):
    """Which of Character's own attack and defend run while this class fights."""
    calls = {name: watch(student.Character, name) for name in ("attack", "defend")}
    for seed in range(40):
        character = kind(RandomRoller(seed))
        character.attack()
        character.defend(Attack(9))
        if all(each.count for each in calls.values()):
            break
    return [name for name, each in calls.items() if each.count]


class SteadyRoller:
    """Every die lands the same share of the way up, so an extra roll changes no other."""

    share = 0.0

    def roll(self, sides):
        return 1 + int(self.share * sides)


def fights_as_if_it_had_no_ability(kind):
    """Whether it names an ability, but fights just as a Character with no ability does."""
    chance, roller, plain, is_named = random.Random(8), SteadyRoller(), new_subclass(), False
    with suppress(Exception):
        for _ in range(100):
            own = kind(roller)
            dice = (student.Dice(d.count, d.sides) for d in (own.attack_dice, own.defense_dice))
            twin = plain(own.name, *dice, own.armor, own.strength, roller)
            for _ in range(100):
                roller.share = chance.random()
                attack, usual = own.attack(), twin.attack()
                roller.share = chance.random()
                blow = Attack(chance.randint(1, 20), lethal=chance.random() < 0.03)
                defense, _ = own.defend(blow), twin.defend(blow)
                if (attack.roll, attack.lethal, own.strength) != (usual.roll, False, twin.strength):
                    return False
                is_named = is_named or bool(attack.ability or defense.ability)
                if not own.is_alive:
                    break
        return is_named
    return False
