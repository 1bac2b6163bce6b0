"""What Battle and Menu may count on, whatever the kind of fighter."""

from stages.given.moves import Attack, Defense
from stages.given.roller import RandomRoller

from oopdeck.checks import expect, expect_read_only, expect_that, retold, watch

from .combat_tools import figures, student
from .console_tools import expect_text

EVER_HARDER_BLOWS = range(2, 400)


def expect_to_stand_in_for_any_character(kind):
    expect_a_character(kind)
    expect_proper_moves(kind)
    expect_no_shared_state(kind)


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
        for roll in EVER_HARDER_BLOWS:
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
    for roll in EVER_HARDER_BLOWS:
        if character.strength > 0:
            character.defend(Attack(roll))


@retold
def expect_no_shared_state(kind):
    bystander = kind(RandomRoller(1))
    before = figures(bystander)
    beat(kind(RandomRoller(2)))
    expect(figures(bystander), before)
    expect(figures(kind(RandomRoller(1))), before)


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
