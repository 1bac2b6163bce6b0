from stages.given import fairness

from oopdeck.checks import diagnosis

from ..combat_tools import fighter
from ..console_tools import ScriptedConsole
from ..test_s8_tournament import earlier, student

DRAWS = "test_duel_is_drawn_after_100_rounds", "test_tournament_can_be_drawn"


def overall_rate(failure):
    return float(failure.got.rpartition("overall")[2].partition("%")[0])


def after_a_duel():
    """A tournament, and who won its first duel."""
    first = [fighter("Troll", 99), fighter("Imp", 99)]
    second = [fighter("Yeti", 3), fighter("Naga", 3)]
    tournament = student.Tournament(first, second, ScriptedConsole())
    return tournament, tournament.duel()


@diagnosis("test_champion_uses_a_new_ability")
def ability_is_never_named(failure):
    """No move names a new ability. When yours takes effect, return an Attack or a Defense with
    `ability` set; and make sure that it can happen in an ordinary fight."""
    return failure.got == []


@diagnosis("test_all_chance_comes_from_the_roller", at=r"random\.|randint\(|choice\(")
def chance_outside_the_roller(failure):
    """The ability gets its random number from the random module. Ask the roller: roller.roll(4) ==
    1 is one chance in four."""
    return failure.got is False and any(map(failure.uses, ["random.", "randint(", "choice("]))


@diagnosis("8.3", at=r"\.__init__\(")
def too_strong(failure):
    """The champion wins too often. Weaken one number at a time: a point of armor, which helps in
    every strike, is worth several of strength. `oopdeck play 8` shows the rates."""
    return overall_rate(failure) > fairness.FAIR_PERCENT[1]


@diagnosis("8.3", at=r"\.__init__\(")
def too_weak(failure):
    """The champion wins too rarely, and a draw is no win. Raise one number at a time: the Blue Men
    are hard for anyone, so aim at the other four. `oopdeck play 8` shows the rates."""
    return overall_rate(failure) < fairness.FAIR_PERCENT[0]


@diagnosis("test_tournament_guards_its_lists", about="Tournament.__init__", at=r"=.*\bfirst\b")
def given_list_is_not_copied(failure):
    """The tournament keeps the same lists that it was given, so a change to one of them changes the
    tournament. Assigning a list does not copy it: keep a copy of each."""
    first, second = [fighter("Troll", 9)], [fighter("Yeti", 9)]
    tournament = student.Tournament(first, second, ScriptedConsole())
    first.clear()
    second.clear()
    return not all(tournament.line_ups)


@diagnosis("test_tournament_guards_its_lists", about="Tournament.line_ups", at=r"^return")
def list_not_copied(failure):
    """line_ups returns the tournament's own lists, so the caller can change them. Return a copy of
    each of the two lists."""
    tournament = student.Tournament([fighter("Troll", 9)], [fighter("Yeti", 9)], ScriptedConsole())
    return any(a is b for a, b in zip(tournament.line_ups, tournament.line_ups, strict=True))


@diagnosis("test_duel_is_fought_by_a_battle", about="Tournament")
def inheritance_for_composition(failure):
    """Tournament extends Battle, which says that it is one. It only uses battles: make a new Battle
    for each duel."""
    return issubclass(student.Tournament, earlier.Battle)


@diagnosis("test_duel_is_fought_by_a_battle")
def rounds_are_written_again(failure):
    """The duel has the fighters strike each other itself. Battle.play_round() already does that."""
    return failure.got == 0


@diagnosis(*DRAWS, about="Tournament.duel", at=r"\.play\(\)|^while ")
def no_limit_on_rounds(failure):
    """The duel goes on past 100 rounds. Call the battle's play_round() in a loop that counts the
    rounds, and stop at 100. The battle's own play() has no limit."""
    troll, yeti = fighter("Troll", attack=2), fighter("Yeti", attack=1, strength=150)
    return student.Tournament([troll], [yeti], ScriptedConsole()).duel() is troll


@diagnosis("8.5", "8.6", about="Tournament.defeated")
def pile_is_upside_down(failure):
    """`defeated` starts with the first fighter who fell, and it should start with the last. Give
    the fighters in the opposite order."""
    tournament, _ = after_a_duel()
    tournament.duel()
    return [loser.name for loser in tournament.defeated] == ["Yeti", "Naga"]
