"""Stage 7: dice, characters, five fighters, a battle and a menu."""

import re

from stages.given.fakes import LoadedRoller
from stages.given.moves import Attack, Defense
from stages.given.roller import RandomRoller

from oopdeck.checks import (
    StudentCode,
    check,
    check_each,
    expect,
    expect_error,
    expect_read_only,
    expect_that,
    explore,
)

from .combat_stories import FIGHTING_AS, GLARE, AnyCharacter, AtTheMenu, Rounds, random_numbers
from .combat_tools import (
    expect_move,
    fighter,
    in_player_order,
    moves,
    new_subclass,
    ogre,
    stats,
    subclass_without_describe,
)
from .console_tools import ScriptedConsole, expect_text, mentions, plain, shown_after
from .fighter_contract import base_methods_reached, expect_a_character, expect_no_shared_state
from .menu_tools import (
    MenuConsole,
    battles,
    different_fighters,
    misnumbered,
    new_roster,
    questions_before_the_battle,
    repeated_in_silence,
    rollers_of_those_who_fought,
    said_before,
)

student = StudentCode(
    "s7_combat",
    dice="Dice",
    character="Character",
    fighters="Barbarian Medusa Vampire BlueMen HarryPotter ROSTER",
    battle="Battle",
    menu="Menu",
)

DIGITS = re.compile(r"\d+")
TROLL_AS_PLAYER = {
    player: re.compile(rf"troll[ (:]+player {player}|player {player}[ (:]+troll")
    for player in (1, 2)
}


# Dice


@check("7.1", about="Dice.__init__")
def test_dice_keep_count_and_sides():
    """Dice keep their count and their sides"""
    dice = student.Dice(2, 6)
    student.Dice(1, 12)
    expect((dice.count, dice.sides), (2, 6))


@check("7.1")
def test_dice_roll_each_die():
    """roll() rolls each die with the given roller, and adds them up"""
    roller = LoadedRoller(d6=[2, 5, 6, 1], d10=[7])
    dice = student.Dice(3, 6)
    expect(dice.roll(roller), 13)
    expect(dice.roll(roller), 8)
    expect(student.Dice(1, 10).roll(roller), 7)
    expect(roller.rolled, ["d6"] * 6 + ["d10"])


@check("7.1")
def test_any_dice_are_rolled_afresh():
    """Any number of dice is rolled again each time"""
    for count, sides in random_numbers(71, range(1, 9), range(20, 21)):
        dice, roller = student.Dice(count, sides), LoadedRoller(d20=range(1, 21))
        expect(dice.roll(roller), sum(range(1, count + 1)))
        expect(dice.roll(roller), sum(range(count + 1, 2 * count + 1)))


@check("7.1", about="Dice.__str__")
def test_dice_as_text():
    """str(dice) is like 2d6"""
    expect(str(student.Dice(2, 6)), "2d6")
    expect(str(student.Dice(1, 12)), "1d12")
    for count, sides in random_numbers(72, range(1, 15), range(2, 101)):
        expect(str(student.Dice(count, sides)), f"{count}d{sides}")


# Character


@check("7.2")
def test_character_keeps_its_figures():
    """A character keeps its name, dice, armor and strength"""
    Ogre = new_subclass()
    character = Ogre("Grum", student.Dice(2, 8), student.Dice(1, 4), 3, 25, roller=LoadedRoller())
    Ogre("Snag", student.Dice(1, 6), student.Dice(3, 10), 0, 1)
    expect(stats(character), ("Grum", "2d8", "1d4", 3, 25))
    expect(character.is_alive, True)
    expect(ogre(strength=1).is_alive, True)
    for armor, strength in random_numbers(73, range(10), range(1, 200)):
        expect(stats(ogre(armor, strength)), ("Ogre", "2d8", "1d4", armor, strength))


@check("7.2", about="Character.strength")
def test_strength_is_read_only():
    """`strength` and `is_alive` cannot be assigned

    Encapsulation: when only defend() can change the strength, no other code can break its rules.
    """
    character = ogre()
    expect_read_only(character, "strength", 99)
    expect_read_only(character, "is_alive", False)


@check("7.2", about="Character.describe")
def test_character_is_abstract():
    """Character cannot be made, and nor can a subclass that has no describe()

    Abstraction: Character says what every fighter can do, but is no fighter itself. Python
    should refuse a half-finished one when it is made, and not fail in the middle of a battle.
    """
    dice = student.Dice(1, 6)
    with expect_error(TypeError):
        student.Character("Nobody", dice, dice, 0, 10)
    Unfinished = subclass_without_describe()
    with expect_error(TypeError):
        Unfinished("Nobody", dice, dice, 0, 10)


@check("7.3", about="Character.attack")
def test_attack_rolls_the_attack_dice():
    """attack() rolls the attack dice and returns an Attack"""
    character = ogre(roller=LoadedRoller(d8=[3, 8, 6, 6]))
    expect_move(character.attack(), Attack(11))
    ogre(roller=LoadedRoller(d8=[1]))
    expect_move(character.attack(), Attack(12))
    expect(character.strength, 30)


@check("7.3")
def test_defend_takes_the_damage():
    """defend() loses attack - defense roll - armor, and returns the roll and the damage"""
    character = ogre(armor=2, strength=30, roller=LoadedRoller(d4=[3, 1]))
    expect_move(character.defend(Attack(12)), Defense(roll=3, damage=7))
    expect(character.strength, 23)
    expect_move(character.defend(Attack(4)), Defense(roll=1, damage=1))
    expect(character.strength, 22)


@check("7.3")
def test_weak_attack_does_nothing():
    """An attack that is too weak does no damage, and does not heal"""
    for roll in [2, 4, 5]:
        character = ogre(armor=2, strength=30, roller=LoadedRoller(d4=[3]))
        expect_move(character.defend(Attack(roll)), Defense(roll=3, damage=0))
        expect(character.strength, 30)


@check("7.3")
def test_strength_stops_at_zero():
    """At strength 0 it is not alive, and strength stops there; the Defense has the whole damage"""
    for roll, left in [(5, 1), (6, 0), (20, 0)]:
        character = ogre(strength=5, roller=LoadedRoller(d4=[1]))
        defense = character.defend(Attack(roll))
        expect(character.strength, left)
        expect(character.is_alive, left > 0)
        expect_move(defense, Defense(roll=1, damage=roll - 1))


@check("7.3")
def test_lethal_attack_takes_everything():
    """A lethal attack takes all the strength, whatever its roll and the armor"""
    for roll, ability in [(12, "Glare"), (1, None), (3, "Doom")]:
        character = ogre(armor=50, strength=5000, roller=LoadedRoller(d4=[4]))
        defense = character.defend(Attack(roll, lethal=True, ability=ability))
        expect(character.strength, 0)
        expect(character.is_alive, False)
        expect_that(defense, isinstance(defense, Defense), "a Defense")


@check("7.3")
def test_only_lethal_attacks_are_lethal():
    """An attack is lethal by its `lethal`, and not by its name

    Polymorphism: a defender that needs no knowledge of who attacked it can meet any new fighter.
    """
    character = ogre(strength=30, roller=LoadedRoller(d4=[2]))
    character.defend(Attack(12, ability="Glare"))
    expect(character.strength, 20)


def varies(roll):
    """Whether calling `roll` again and again ever gives another number."""
    # A fair 2d8 gives one number 60 times running less than once in 10 ** 50.
    first = roll()
    return any(roll() != first for _ in range(60))


@check("7.3", about="Character.__init__")
def test_character_makes_its_own_roller():
    """With no roller given, a character rolls at random"""
    character = ogre(roller=None)
    expect(varies(lambda: character.attack().roll), True)
    expect(varies(lambda: ogre(roller=None).attack().roll), True)


@check("7.3")
def test_character_in_any_order_of_events():
    """A character keeps the rules, whatever happened before"""
    explore(AnyCharacter, AnyCharacter.operations, random_numbers(74, range(6), range(15, 60)))


# The fighters


@check("7.4", about="Barbarian")
def test_barbarian_figures():
    """The Barbarian has the numbers from the table, and no ability"""
    barbarian = student.Barbarian(LoadedRoller(d6=[6, 6, 1, 2]))
    expect(stats(barbarian), ("Barbarian", "2d6", "2d6", 0, 12))
    expect_move(barbarian.attack(), Attack(12))
    expect_move(barbarian.defend(Attack(8)), Defense(roll=3, damage=5))
    barbarian.defend(GLARE)
    expect(barbarian.strength, 0)


@check("7.4", about="Medusa")
def test_medusa_figures():
    """Medusa has the numbers from the table, and her description names Glare"""
    medusa = student.Medusa(LoadedRoller(d6=[2]))
    expect(stats(medusa), ("Medusa", "2d6", "1d6", 3, 8))
    expect_text(medusa.describe(), "Medusa", "Glare")
    expect_move(medusa.defend(Attack(9)), Defense(roll=2, damage=4))


@check("7.4", about="Medusa.attack")
def test_medusa_glares_on_12():
    """Medusa's roll of 12, and no other, is a lethal Glare"""
    medusa = student.Medusa(LoadedRoller(d6=[6, 6, 6, 5, 1, 1, 6, 6]))
    expect_move(medusa.attack(), GLARE)
    expect_move(medusa.attack(), Attack(11))
    expect_move(medusa.attack(), Attack(2))
    expect_move(medusa.attack(), GLARE)


@check("7.4", about="Medusa.defend")
def test_glare_works_on_medusa():
    """Glare works on another Medusa"""
    medusa = student.Medusa(LoadedRoller(d6=[6]))
    medusa.defend(Attack(12, lethal=True, ability="Glare"))
    expect(medusa.strength, 0)


@check("7.5")
def test_vampire_figures():
    """The Vampire has the numbers from the table, and its description names Charm"""
    roller = LoadedRoller(d12=[12])
    vampire = student.Vampire(roller)
    expect(stats(vampire), ("Vampire", "1d12", "1d6", 1, 18))
    expect_text(vampire.describe(), "Vampire", "Charm")
    expect_move(vampire.attack(), Attack(12))


@check("7.5", about="Vampire.defend")
def test_charm_stops_any_attack():
    """When its coin shows 1, Charm stops the attack, even a lethal one"""
    for roll, lethal in [(15, False), (99, False), (1, False), (12, True)]:
        vampire = student.Vampire(LoadedRoller(d2=[1], d6=[3]))
        defense = vampire.defend(Attack(roll, lethal))
        expect(vampire.strength, 18)
        expect_that(defense, isinstance(defense, Defense), "a Defense")
        expect((defense.damage, defense.ability), (0, "Charm"))


@check("7.5", about="Vampire.defend")
def test_vampire_is_hurt_without_charm():
    """When its coin shows 2, the Vampire defends as anyone does"""
    vampire = student.Vampire(LoadedRoller(d2=[2], d6=[3]))
    expect_move(vampire.defend(Attack(10)), Defense(roll=3, damage=6))
    expect(vampire.strength, 12)
    vampire.defend(Attack(12, lethal=True, ability="Glare"))
    expect(vampire.strength, 0)


@check("7.5", about="Vampire.defend")
def test_one_coin_for_each_attack():
    """The Vampire calls roller.roll(2) once for each attack on it"""
    roller = LoadedRoller(d2=[1, 2, 1, 2], d6=[3])
    vampire = student.Vampire(roller)
    vampire.attack()
    for roll in [9, 9, 9, 1]:
        vampire.defend(Attack(roll))
    expect(roller.rolled.count("d2"), 4)
    expect(vampire.strength, 13)


def defense_dice_rolled(blue_men, roller):
    """How many dice the Blue Men roll against an attack that is too weak to hurt."""
    roller.rolled.clear()
    blue_men.defend(Attack(0))
    return len(roller.rolled) if set(roller.rolled) <= {"d6"} else roller.rolled


def wound(blue_men, roller, damage):
    """Attacks the Blue Men so that they lose exactly this much strength.

    Every die of `roller` shows 1, and their armor is 3.
    """
    blue_men.defend(Attack(damage + 3 + defense_dice_rolled(blue_men, roller)))


@check("7.6")
def test_blue_men_figures():
    """The Blue Men have the numbers from the table, and their description names Mob"""
    blue_men = student.BlueMen(LoadedRoller(d10=[9, 3], d6=[1, 2, 3]))
    expect(stats(blue_men), ("Blue Men", "2d10", "3d6", 3, 12))
    expect_text(blue_men.describe(), "Blue Men", "Mob")
    expect_move(blue_men.attack(), Attack(12))
    defense = blue_men.defend(Attack(14))
    expect_that(defense, isinstance(defense, Defense), "a Defense")
    expect((defense.roll, defense.damage, blue_men.strength), (6, 5, 7))
    blue_men.defend(GLARE)
    expect(blue_men.strength, 0)


@check("7.6", about="BlueMen.defend")
def test_mob_loses_dice():
    """They roll 3 defense dice at strength 12 to 9, 2 at 8 to 5, and 1 at 4 to 1"""
    for damage, dice in enumerate([3, 3, 3, 3, 2, 2, 2, 2, 1, 1, 1, 1]):
        roller = LoadedRoller(d6=[1])
        blue_men = student.BlueMen(roller)
        wound(blue_men, roller, damage)
        expect(blue_men.strength, 12 - damage)
        expect(defense_dice_rolled(blue_men, roller), dice)


@check("7.6", about="BlueMen.defend")
def test_mob_counts_all_damage():
    """Small wounds add up, and cost only defense dice"""
    roller = LoadedRoller(d6=[1], d10=[5])
    blue_men = student.BlueMen(roller)
    wound(blue_men, roller, damage=3)
    wound(blue_men, roller, damage=2)
    expect(defense_dice_rolled(blue_men, roller), 2)
    wound(blue_men, roller, damage=3)
    expect(defense_dice_rolled(blue_men, roller), 1)
    expect_move(blue_men.attack(), Attack(10))


@check("7.7")
def test_harry_figures():
    """Harry Potter has the numbers from the table, and his description names Hogwarts"""
    harry = student.HarryPotter(LoadedRoller(d6=[6, 6, 1, 1]))
    expect(stats(harry), ("Harry Potter", "2d6", "2d6", 0, 10))
    expect_text(harry.describe(), "Harry Potter", "Hogwarts")
    expect_move(harry.attack(), Attack(12))
    expect_move(harry.defend(Attack(11)), Defense(roll=2, damage=9))
    expect(harry.strength, 1)


@check("7.7", about="HarryPotter.defend")
def test_harry_comes_back():
    """The first time that his strength reaches 0, it becomes 20 at once"""
    for roll in [12, 40]:
        harry = student.HarryPotter(LoadedRoller(d6=[1]))
        defense = harry.defend(Attack(roll))
        expect(harry.strength, 20)
        expect(harry.is_alive, True)
        expect_move(defense, Defense(roll=2, damage=roll - 2, ability="Hogwarts"))


@check("7.7", about="HarryPotter.defend")
def test_harry_comes_back_from_glare():
    """He comes back from a lethal attack too"""
    harry = student.HarryPotter(LoadedRoller(d6=[6]))
    defense = harry.defend(Attack(12, lethal=True, ability="Glare"))
    expect(harry.strength, 20)
    expect(defense.ability, "Hogwarts")


@check("7.7", about="HarryPotter.defend")
def test_harry_comes_back_only_once():
    """The second time his strength stays 0, and each Harry has a second life of his own"""
    harry, other_harry = student.HarryPotter(LoadedRoller()), student.HarryPotter(LoadedRoller())
    harry.defend(Attack(7))
    harry.defend(Attack(7))
    expect_move(harry.defend(Attack(5)), Defense(roll=2, damage=3))
    expect(harry.strength, 17)
    expect_move(harry.defend(Attack(30)), Defense(roll=2, damage=28))
    expect((harry.strength, harry.is_alive), (0, False))
    other_harry.defend(Attack(30))
    expect(other_harry.strength, 20)


# What all five have in common

EACH_FIGHTER = {
    "Barbarian": "7.4",
    "Medusa": "7.4",
    "Vampire": "7.5",
    "BlueMen": "7.6",
    "HarryPotter": "7.7",
}


@check_each(EACH_FIGHTER)
def test_fighter_keeps_the_contract(name):
    """{name} works wherever a Character is expected

    Polymorphism: a battle treats all fighters alike, so each must keep Character's promises.
    """
    expect_a_character(getattr(student, name))
    expect_no_shared_state(getattr(student, name))


@check_each(EACH_FIGHTER)
def test_fighter_in_any_order_of_events(name):
    """{name} keeps the rules, whatever happened before"""
    explore(FIGHTING_AS[name], FIGHTING_AS[name].operations, length=12)


@check_each(EACH_FIGHTER)
def test_fighter_reaches_the_base_methods(name):
    """{name} attacks and defends through Character's own methods

    Inheritance: the damage rule is written once, so that a change to it reaches every fighter.
    """
    expect(base_methods_reached(getattr(student, name)), ["attack", "defend"])


# Battle


def ending(console, *numbers):
    """The text that was shown after the last strike. That strike showed these numbers."""
    text = plain(shown_after(console, "defend"))
    ends = {found[0]: found.end() for found in reversed(list(DIGITS.finditer(text)))}
    return text[max(ends.get(str(number), 0) for number in numbers) :]


def lines_with_the_wrong_player(text, losers_name, player):
    """The lines that show the Troll's name beside the other player's number."""
    return [
        line
        for line in text.split("\n")
        if TROLL_AS_PLAYER[3 - player].search(line.casefold())
        and not (mentions(line, losers_name) or mentions(line, f"Player {player}"))
    ]


@check("7.8", about="Battle.play_round")
def test_round_has_two_strikes():
    """In a round, `first` attacks `second`, and then `second` attacks `first`

    Polymorphism: these are fighters that your code has never seen. A battle that uses only what
    every Character has can run any of them.
    """
    log = []
    troll, gnome = fighter("Troll", attack=8, log=log), fighter("Gnome", attack=5, log=log)
    student.Battle(troll, gnome, ScriptedConsole()).play_round()
    expect(moves(log), ["Troll attacks", "Gnome defends", "Gnome attacks", "Troll defends"])
    expect((troll.strength, gnome.strength), (26, 23))


@check("7.8", about="Battle.play_round")
def test_fallen_fighter_does_not_strike_back():
    """A fighter who falls to the first strike does not strike back"""
    for roll, lethal in [(99, False), (31, False), (2, True)]:
        troll, gnome = fighter("Troll", attack=roll, lethal=lethal), fighter("Gnome", attack=9)
        student.Battle(troll, gnome, ScriptedConsole()).play_round()
        expect((troll.strength, gnome.strength), (30, 0))


@check("7.8", about="Battle.play_round")
def test_strike_shows_its_numbers():
    """Each strike shows both rolls, the armor, the damage and the strength left"""
    console = ScriptedConsole()
    troll = fighter("Troll", attack=47, defense=11, armor=7, strength=75)
    gnome = fighter("Gnome", attack=38, defense=13, armor=5, strength=90)
    student.Battle(troll, gnome, console).play_round()
    expect_text(
        console.shown,
        attack_roll=47,
        defense_roll=13,
        defenders_armor=5,
        damage=29,
        strength_left=61,
    )
    expect_text(
        console.shown,
        attack_roll=38,
        defense_roll=11,
        defenders_armor=7,
        damage=20,
        strength_left=55,
    )
    console = ScriptedConsole()
    gnome = fighter("Gnome", attack=38, defense=13, armor=5, strength=22)
    student.Battle(troll, gnome, console).play_round()
    expect_text(
        console.shown,
        attack_roll=47,
        defense_roll=13,
        defenders_armor=5,
        damage=29,
        strength_left=0,
    )


@check("7.8", about="Battle.play_round")
def test_harmless_strike_is_shown_too():
    """A strike that does no damage shows its rolls as well"""
    console = ScriptedConsole()
    troll = fighter("Troll", attack=9, defense=11, armor=7, strength=75)
    gnome = fighter("Gnome", attack=8, defense=13, armor=5, strength=90)
    student.Battle(troll, gnome, console).play_round()
    expect_text(console.shown, attack_roll=9, defense_roll=13, defenders_armor=5, strength_left=90)
    expect_text(console.shown, attack_roll=8, defense_roll=11, defenders_armor=7, strength_left=75)


@check("7.8", about="Battle.play_round")
def test_strike_shows_any_ability():
    """Each strike shows the abilities that its Attack and its Defense name

    Polymorphism: these abilities are new to your code. The moves themselves say what was used.
    """
    console = ScriptedConsole()
    troll = fighter("Troll", attack=8, attack_ability="Thunderclap", defense_ability="Stonehide")
    gnome = fighter("Gnome", attack=5, attack_ability="Ankle Bite", defense_ability="Mirrorskin")
    student.Battle(troll, gnome, console).play_round()
    expect_text(console.shown, attackers_ability="Thunderclap", defenders_ability="Mirrorskin")
    expect_text(console.shown, attackers_ability="Ankle Bite", defenders_ability="Stonehide")
    basilisk = fighter("Basilisk", attack=2, lethal=True, attack_ability="Last Look")
    student.Battle(basilisk, gnome, console).play_round()
    expect_text(console.shown, attackers_ability="Last Look")


@check("7.8")
def test_battle_returns_the_winner():
    """play() runs rounds until one falls, never asks, and returns the other"""
    for trolls_roll, gnomes_roll, strengths in [
        (11, 6, (20, 0)),
        (6, 11, (0, 15)),
        (11, 11, (10, 0)),
    ]:
        console = ScriptedConsole()
        troll, gnome = fighter("Troll", attack=trolls_roll), fighter("Gnome", attack=gnomes_roll)
        expect(student.Battle(troll, gnome, console).play(), troll if strengths[0] else gnome)
        expect((troll.strength, gnome.strength), strengths)
        expect(console.prompts, [])


@check("7.8")
def test_long_battle_is_fought_out():
    """A long battle is fought to its end"""
    troll, gnome = fighter("Troll", attack=1, strength=105), fighter("Gnome", attack=2)
    expect(student.Battle(troll, gnome, ScriptedConsole()).play(), gnome)
    expect(troll.strength, 0)


@check("7.8")
def test_ending_names_the_winner():
    """After the last strike come both strengths, the winner's name, and Player 1 or Player 2"""
    for losers_name, player in [("Gnome", 1), ("Gnome", 2), ("Troll", 1), ("Troll", 2)]:
        console = ScriptedConsole()
        troll = fighter("Troll", attack=47, defense=4, strength=88, log=console.events)
        loser = fighter(losers_name, attack=9, defense=13, strength=50, log=console.events)
        student.Battle(*in_player_order(troll, loser, player), console).play()
        expect_text(
            ending(console, 47, 13), winners_name="Troll", winners_number=f"Player {player}"
        )
        expect_text(
            shown_after(console, "defend"), winners_strength=troll.strength, losers_strength=0
        )
        expect(lines_with_the_wrong_player(ending(console, 47, 13), losers_name, player), [])


@check("7.8")
def test_battle_in_any_order_of_events():
    """Every round is fought and shown in full, whatever happened in the last"""
    operations = [("round", 1, 1), ("round", 12, 9, "Stomp"), ("play", 45, 38), ("another_battle",)]
    explore(Rounds, operations, random_numbers(78, range(60, 99), range(60, 99))[:2])


# Menu


@check("7.9")
def test_menu_quits_on_2():
    """The reply 2 ends the menu, by returning"""
    console = MenuConsole("2")
    menu = student.Menu(console)
    expect(console.prompts, [])
    menu.run()
    expect(console.replies_left, [])


@check("7.9")
def test_menu_runs_the_chosen_battle():
    """1, two numbers and Enter run a battle of those fighters, and the menu starts again

    Polymorphism: this roster is new to your code. A menu that works from the roster that it is
    given can offer any fighter.
    """
    for first, second, battle in [
        ("3", "1", "Djinn v Troll"),
        ("2", "11", "Gnome v Naga"),
        ("10", "6", "Imp v Kraken"),
    ]:
        console = MenuConsole("1", first, second, "", "2")
        menu = student.Menu(console, roster=new_roster(console.events, size=11))
        menu.run()
        expect(console.replies_left, [])
        expect(battles(console.events), [battle])
        strikes = len(moves(console.events)) // 2
        expect_that(strikes, strikes >= 5, "5 strikes: a battle that is fought to its end")


@check("7.9")
def test_menu_lists_and_describes():
    """The roster is listed before the first choice, and both descriptions come before the battle"""
    console = MenuConsole("1", "3", "1", "", "2")
    menu = student.Menu(console, new_roster(console.events))
    menu.run()
    expect(console.replies_left, [])
    expect_text(said_before(console, "ask", times=2), "Troll", "Gnome", "Djinn", 1, 2, 3)
    expect(misnumbered(said_before(console, "ask", times=2)), [])
    expect_text(said_before(console, "attack"), "Djinn, the unheard-of", "Troll, the unheard-of")
    expect(questions_before_the_battle(console), 3)


@check("7.9")
def test_menu_makes_new_fighters():
    """Every battle gets two new fighters, made with the menu's roller, even of the same kind

    Encapsulation: a fighter keeps its wounds, so each battle needs new objects.
    """
    console, roller = MenuConsole("1", "2", "2", "", "1", "2", "2", "", "2"), LoadedRoller()
    roster = new_roster(console.events)
    menu = student.Menu(console, roster, roller=roller)
    student.Menu(MenuConsole("2"), roster[:1], roller=LoadedRoller())
    menu.run()
    expect(console.replies_left, [])
    expect(different_fighters(console.events), 4)
    expect(
        all(given is roller for given in rollers_of_those_who_fought(roster, console.events)), True
    )


@check("7.9")
def test_menu_trims_replies():
    """Spaces around a reply do not matter"""
    console = MenuConsole(" 1", "3 ", "  1  ", "", " 2 ")
    student.Menu(console, new_roster(console.events)).run()
    expect(console.replies_left, [])
    expect(battles(console.events), ["Djinn v Troll"])


@check("7.9")
def test_menu_asks_again_after_a_bad_reply():
    """Any other reply gets a message and the same question again"""
    for bad in ["play", "", "0", "-1", "4", "12", "1.5", "1 2"]:
        console = MenuConsole(bad, "1", bad, "3", bad, bad, "1", "", "3", "2")
        student.Menu(console, new_roster(console.events, attack=40)).run()
        expect(console.replies_left, [])
        expect(battles(console.events), ["Djinn v Troll"])
        silent = repeated_in_silence(console, [2, 4, 6, 10])
        expect_that(silent, not silent, "[]: a message on the console before each repeat")
    console = MenuConsole("0", " 1", "0", "3 ", "0", " 1 ", "", "0", " 2 ")
    student.Menu(console, new_roster(console.events, attack=40)).run()
    expect(console.replies_left, [])


@check("7.9", about="Menu.__init__")
def test_menu_offers_the_five_by_default():
    """ROSTER is the tuple of the five classes in order, and is what a menu offers by default"""
    five = student.Vampire, student.HarryPotter, student.Barbarian, student.BlueMen, student.Medusa
    console = MenuConsole("1", "5", "2", "", "2")
    student.Menu(console, roller=RandomRoller(1)).run()
    expect(console.replies_left, [])
    expect(student.ROSTER, five)
    expect_text(console.shown, student.Medusa().describe(), student.HarryPotter().describe())


@check("7.9")
def test_menu_in_any_order_of_replies():
    """The menu runs the right battles, whatever was typed before"""
    explore(AtTheMenu, [("battle", 0), ("battle", 2), ("bad_reply",)], [(79,)], length=12)
