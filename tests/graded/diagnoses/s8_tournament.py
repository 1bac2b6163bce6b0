from stages.given import fairness
from stages.given.fakes import LoadedRoller

from oopdeck.checks import diagnosis

from ..combat_tools import fighter
from ..console_tools import ScriptedConsole
from ..test_s8_tournament import earlier, student

DRAWS = "test_duel_is_drawn_after_100_rounds", "test_tournament_can_be_drawn"


def overall_rate(failure):
    return float(failure.got.rpartition("overall")[2].partition("%")[0])


def after_two_duels():
    first, second = (
        [fighter("Troll", 99), fighter("Imp", 99)],
        [fighter("Yeti", 3), fighter("Naga", 3)],
    )
    tournament = student.Tournament(first, second, ScriptedConsole())
    tournament.duel()
    front = tournament.line_ups[0][0].name
    tournament.duel()
    return front, [loser.name for loser in tournament.defeated]


@diagnosis("test_champion_uses_a_new_ability")
def ability_is_never_named(failure):
    """No move names a new ability. When yours takes effect, return an Attack or a Defense with
    `ability` set; and make sure that it can happen in an ordinary fight."""
    return failure.got == []


@diagnosis("test_all_chance_comes_from_the_roller", "8.1")
def roller_not_passed_on(failure):
    """The champion does not pass its roller to Character's constructor, so it rolls random dice
    of its own."""
    roller = LoadedRoller()
    student.Champion(roller).attack()
    return not roller.rolled and failure.ran("Character.attack")


@diagnosis("test_all_chance_comes_from_the_roller")
def chance_outside_the_roller(failure):
    """The ability gets its random number from the random module. Ask the roller: roller.roll(4) ==
    1 is one chance in four."""
    return failure.got is False and any(map(failure.uses, ["random.", "randint(", "choice("]))


@diagnosis("8.3")
def too_strong(failure):
    """The champion wins too often. Weaken one number at a time: a point of armor, which helps in
    every strike, is worth several of strength. `oopdeck play 8` shows the rates."""
    return overall_rate(failure) > fairness.FAIR_PERCENT[1]


@diagnosis("8.3")
def too_weak(failure):
    """The champion wins too rarely, and a draw is no win. Raise one number at a time: the Blue Men
    are hard for anyone, so aim at the other four. `oopdeck play 8` shows the rates."""
    return overall_rate(failure) < fairness.FAIR_PERCENT[0]


@diagnosis("test_tournament_guards_its_lists")
def list_is_shared(failure):
    """A list is shared with the outside. Copy the line-ups as they come in, and copy every list
    again as it goes out."""
    return isinstance(failure.got, list | tuple)


@diagnosis("test_duel_is_fought_by_a_battle", about="Tournament")
def inheritance_for_composition(failure):
    """Tournament extends Battle, which says that it is one. It only uses battles: make a new Battle
    for each duel."""
    return issubclass(student.Tournament, earlier.Battle)


@diagnosis("test_duel_is_fought_by_a_battle")
def rounds_are_written_again(failure):
    """The duel has the fighters strike each other itself. Battle.play_round() already does that."""
    return failure.got == 0


@diagnosis(*DRAWS, about="Tournament.duel")
def no_limit_on_rounds(failure):
    """Nothing limits the rounds, and Battle.play() never ends for fighters who cannot hurt each
    other. Call play_round() yourself, and count."""
    troll, yeti = fighter("Troll", attack=2), fighter("Yeti", attack=1, strength=150)
    return student.Tournament([troll], [yeti], ScriptedConsole()).duel() is troll


@diagnosis("8.5", "8.6", about="Tournament.duel")
def winner_stays_in_front(failure):
    """The winner stays at the front. A line-up is a queue: take from the front, add at the back."""
    return after_two_duels()[0] == "Troll"


@diagnosis("8.5", "8.6", about="Tournament.defeated")
def pile_is_upside_down(failure):
    """The first to fall comes first. The pile is a stack: the last one put on it is on top."""
    return after_two_duels()[1] == ["Yeti", "Naga"]
