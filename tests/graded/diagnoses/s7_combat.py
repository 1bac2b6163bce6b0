import inspect

from stages.given.fakes import LoadedRoller
from stages.given.moves import Attack

from oopdeck.checks import diagnosis

from ..combat_tools import fighter, ogre
from ..console_tools import ScriptedConsole
from ..menu_tools import MenuConsole, battles, different_fighters, new_roster
from ..test_s7_combat import defense_dice_rolled, student, wound

WITH_DICE = "7.1", "7.3", "7.4", "7.5", "7.6", "7.7"
FIGHTERS = "7.4", "7.5", "7.6", "7.7"


def dice_rolled_for(count):
    roller = LoadedRoller()
    student.Dice(count, 6).roll(roller)
    return roller.rolled


def fighter_class(failure):
    return getattr(student, failure.about.partition(".")[0])


def strength_after(attack, armor=0, strength=30):
    character = ogre(armor, strength, LoadedRoller(d4=[3]))
    character.defend(attack)
    return character.strength


def menu_after(*replies):
    console = MenuConsole(*replies)
    student.Menu(console, new_roster(console.events)).run()
    return console


@diagnosis(*WITH_DICE, about="Dice.roll", at=r"roller\.roll")
def one_die_for_all(failure):
    """Only one die is rolled, however many there are. That does not give the same chances as real
    dice. Call roller.roll() once for each die, with its number of sides, and add the results."""
    rolled = dice_rolled_for(2) + dice_rolled_for(3)
    return len(rolled) == 2 and (rolled != ["d6", "d6"] or not failure.uses("range("))


@diagnosis(*WITH_DICE, about="Dice.roll", at=r"rand|Roller\(")
def roller_is_ignored(failure):
    """The dice do not use the roller that they are given. Get each die's number from roller.roll(),
    so that a game can be repeated, and a check can choose the numbers."""
    return dice_rolled_for(2) == []


@diagnosis(
    "test_character_is_abstract", about="Character", at=r"^class Character(\(\))?:|^def describe"
)
def base_class_can_be_made(failure):
    """Character is not abstract yet. That takes two things together: ABC as its parent, and
    @abstractmethod on describe()."""
    return not inspect.isabstract(student.Character)


@diagnosis(
    "test_lethal_attack_takes_everything",
    "test_glare_works_on_medusa",
    about="Character.defend",
    at=r"lethal",
)
def lethal_is_an_ordinary_hit(failure):
    """A character with enough armor or strength survives a lethal attack. When attack.lethal is
    true, the damage must be all the strength that is left, whatever the rolls are."""
    return strength_after(Attack(1, lethal=True), armor=50, strength=5000) > 0


@diagnosis("7.3", *FIGHTERS, about="Character.__init__", at=r"= roller")
def no_default_roller(failure):
    """The character's roller is None, so it cannot roll. With no roller given, it needs a
    RandomRoller of its own."""
    return "'NoneType' object has no attribute 'roll'" in str(failure.got)


@diagnosis(*FIGHTERS, at=r"\.__init__")
def dice_as_text(failure):
    """The fighter's dice are not Dice objects. 2d6 in the table stands for an object: two dice of
    six sides, made with your Dice class."""
    return isinstance(fighter_class(failure)().attack_dice, str | int | tuple) and not hasattr(
        fighter_class(failure)().attack_dice, "roll"
    )


@diagnosis(*FIGHTERS, at=r"\.__init__")
def wrong_figures(failure):
    """A value differs from the README's table. In order, those shown are the name, the attack dice,
    the defense dice, the armor and the strength."""
    return failure.check.endswith("_figures") and isinstance(failure.expected, tuple)


@diagnosis("7.5", about="Vampire.defend", at=r"rand|roll\(")
def charm_does_not_use_the_roller(failure):
    """The coin is not tossed with roller.roll(2). It has to be exactly that call: a die of two
    sides, from the fighter's own roller."""
    roller = LoadedRoller()
    student.Vampire(roller).defend(Attack(9))
    return "d2" not in roller.rolled and student.Vampire.defend is not student.Character.defend


@diagnosis("test_charm_stops_any_attack", at=r"super\(\)")
def charm_comes_too_late(failure):
    """Charm is reported, but the damage has already been taken. Roll for Charm first, and call the
    parent's defend() only when Charm does not stop the attack."""
    vampire = student.Vampire(LoadedRoller(d2=[1]))
    before = vampire.strength
    return vampire.defend(Attack(15)).ability and vampire.strength < before


def mob_dice_by_strength():
    counts = []
    for damage in range(12):
        roller = LoadedRoller()
        blue_men = student.BlueMen(roller)
        wound(blue_men, roller, damage)
        counts.append(defense_dice_rolled(blue_men, roller))
    return counts


@diagnosis("test_mob_loses_dice", "test_mob_counts_all_damage", at=r"//")
def mob_as_strength_divided_by_4(failure):
    """The dice are strength // 4, which takes one away after the smallest damage. A die goes for
    every full 4 points of damage: work from the damage taken."""
    return mob_dice_by_strength()[:6] == [3, 2, 2, 2, 2, 1]


@diagnosis("test_mob_loses_dice", "test_mob_counts_all_damage", at=r"damage")
def mob_forgets_small_wounds(failure):
    """Each hit is counted alone, so 3 and then 2 damage cost no die. Use the total damage so far,
    which is the starting strength minus the strength now."""
    roller = LoadedRoller()
    blue_men = student.BlueMen(roller)
    wound(blue_men, roller, 3)
    wound(blue_men, roller, 2)
    return mob_dice_by_strength()[3:6] == [3, 2, 2] and defense_dice_rolled(blue_men, roller) == 3


@diagnosis("7.7", about="HarryPotter.defend")
def harry_revives_for_ever(failure):
    """Harry comes back every time. An attribute of self must remember that he has done it once.
    Set it in __init__, test it before he comes back, and change it when he does."""
    harry = student.HarryPotter(LoadedRoller())
    for _ in range(3):
        harry.defend(Attack(90))
    return harry.strength == 20


@diagnosis("test_harry_comes_back", about="HarryPotter.defend", at=r"^if ")
def harry_revives_too_late(failure):
    """Harry comes back only at the next attack, and by then the battle is over. Call the parent's
    defend() first, so that he takes the damage, and test his strength after that."""
    harry = student.HarryPotter(LoadedRoller())
    harry.defend(Attack(90))
    was_down = harry.strength == 0
    harry.defend(Attack(0))
    return was_down and harry.strength > 0


@diagnosis("7.8", "7.9", about="Battle.play_round")
def fallen_fighter_strikes_back(failure):
    """Player 2 strikes back after falling. After the first strike, test whether Player 2 is alive,
    and let them strike only then."""
    troll, gnome = fighter("Troll", attack=99), fighter("Gnome", attack=9)
    student.Battle(troll, gnome, ScriptedConsole()).play_round()
    return gnome.strength == 0 and troll.strength < 30 and failure.about.startswith("Battle")


@diagnosis("test_strike_shows_any_ability")
def battle_knows_only_the_four_abilities(failure):
    """The battle shows only the abilities that it knows by name. Show whatever the Attack's and the
    Defense's `ability` hold, when they are not None."""
    return any(failure.uses(name) for name in ("Glare", "Charm", "Hogwarts", "Medusa", "Vampire"))


@diagnosis("7.9")
def one_fighter_fights_itself(failure):
    """When both players choose the same kind, they get the same object, which then fights itself.
    Do not reuse a fighter that was made earlier. Call the chosen class each time a player picks."""
    return different_fighters(menu_after("1", "2", "2", "", "2").events) == 1


@diagnosis("test_menu_asks_again_after_a_bad_reply")
def zero_picks_the_last_fighter(failure):
    """The reply 0 picks the last fighter, since Python counts a negative index from the end. Refuse
    any number below 1 too."""
    return battles(menu_after("1", "0", "1", "", "2").events) == ["Djinn v Troll"]
