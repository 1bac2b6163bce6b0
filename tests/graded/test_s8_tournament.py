"""Stage 8: a fighter of the student's own, and a tournament."""

from stages.given import fairness
from stages.given.moves import Attack
from stages.given.roller import RandomRoller

from oopdeck.checks import (
    Story,
    StudentCode,
    Text,
    check,
    expect,
    expect_error,
    expect_read_only,
    expect_that,
    explore,
    remark,
    watch,
)

from .combat_tools import fighter, in_player_order
from .console_tools import ScriptedConsole, expect_text, plain, shown_after
from .fighter_contract import (
    base_methods_reached,
    expect_to_stand_in_for_any_character,
    fights_as_if_it_had_no_ability,
    on_fresh_code,
)

student = StudentCode("s8_tournament", champion="Champion", tournament="Tournament")
earlier = StudentCode("s7_combat", fighters="ROSTER", battle="Battle")

OLD_NAMES = ["vampire", "harry potter", "barbarian", "blue men", "medusa"]
OLD_ABILITIES = ["charm", "glare", "mob", "hogwarts"]


def moves_in_fights(kind, fights=10):
    """Every Attack and Defense that it makes in seeded fights against each of the five."""
    moves = []
    for seed in range(fights):
        for other in earlier.ROSTER:
            champion, foe = kind(RandomRoller(seed)), other(RandomRoller(1000 + seed))
            for _ in range(fairness.MOST_ROUNDS):
                moves.append(champion.attack())
                foe.defend(moves[-1])
                if foe.is_alive:
                    moves.append(champion.defend(foe.attack()))
                if not (foe.is_alive and champion.is_alive):
                    break
    return moves


def new_abilities(kind):
    """The abilities that its moves name in 50 fights, without those of stage 7."""
    named = {move.ability for move in moves_in_fights(kind) if move.ability}
    return sorted(ability for ability in named if str(ability).casefold() not in OLD_ABILITIES)


@check("8.1")
def test_champion_keeps_the_contract():
    """The champion works wherever a Character is expected

    Polymorphism: stage 7's fighters keep the same rules, so any battle can use it.
    """
    expect_to_stand_in_for_any_character(student.Champion)


@check("8.1")
def test_champion_reaches_the_base_methods():
    """The champion attacks and defends through Character's own methods

    Inheritance: the damage rule is written once, so that a change to it reaches every fighter.
    """
    expect(base_methods_reached(student.Champion), ["attack", "defend"])


@check("8.1")
def test_champion_has_a_new_name():
    """The champion has a name of its own"""
    name = student.Champion().name
    expect_that(name, name.strip().casefold() not in ["", *OLD_NAMES], "a name that is new")


@check("8.2")
def test_champion_uses_a_new_ability():
    """In 50 fights, some move names a new ability, which the description names too"""
    abilities = new_abilities(student.Champion)
    expect_that(abilities, abilities, "an Attack or a Defense with a new `ability`")
    expect_text(student.Champion().describe(), *abilities)
    if fights_as_if_it_had_no_ability(student.Champion):
        remark(
            f"{abilities[0]} is named, but it changed nothing: with the same dice, your champion "
            "hit and was hurt exactly as a Character with no ability. Let it change a roll, the "
            "damage or the strength.",
            about="Champion",
        )


def fights_repeat(kind):
    """Whether the same dice give the same fights twice."""
    if moves_in_fights(kind, 3) == moves_in_fights(kind, 3):
        return True
    # What the first fights left on the class is task 8.1's mistake.
    return on_fresh_code(kind, moves_in_fights, 3) == on_fresh_code(kind, moves_in_fights, 3)


@check("8.2")
def test_all_chance_comes_from_the_roller():
    """With the same dice, the champion fights the same fights

    Interfaces: a fighter that leaves all chance to its roller can be replayed, and so measured.
    """
    expect(fights_repeat(student.Champion), True)


@check("8.3", seconds=10)
def test_champion_is_fair():
    """The champion wins from 35% to 65% of its fights against the five"""
    rates = fairness.win_rates(student.Champion, earlier.ROSTER)
    low, high = fairness.FAIR_PERCENT
    is_fair = low <= fairness.overall(rates) <= high
    expect_that(Text(fairness.table(rates)), is_fair, f"from {low}% to {high}% overall")


@check("8.4")
def test_tournament_starts_with_its_line_ups():
    """A new tournament has its two line-ups, and has shown nothing"""
    troll, imp, yeti = fighter("Troll", 9), fighter("Imp", 9), fighter("Yeti", 9)
    console = ScriptedConsole()
    tournament = student.Tournament([troll, imp], [yeti], console)
    expect(tournament.line_ups, ([troll, imp], [yeti]))
    expect(console.shown + console.prompts, [])


@check("8.4", about="Tournament.defeated")
def test_nobody_is_defeated_at_first():
    """`defeated` starts as an empty list"""
    tournament = student.Tournament([fighter("Troll", 9)], [fighter("Yeti", 9)], ScriptedConsole())
    expect(tournament.defeated, [])


@check("8.4")
def test_empty_line_up_is_refused():
    """An empty line-up raises ValueError"""
    with expect_error(ValueError):
        student.Tournament([], [fighter("Yeti", 9)], ScriptedConsole())
    with expect_error(ValueError):
        student.Tournament([fighter("Yeti", 9)], [], ScriptedConsole())


@check("8.4", about="Tournament.line_ups")
def test_tournament_guards_its_lists():
    """No list that goes in or comes out is the tournament's own

    Encapsulation: whoever holds the real line-up can add a fighter in the middle of a tournament.
    """
    troll, yeti = fighter("Troll", 9), fighter("Yeti", 9)
    first, second = [troll], [yeti]
    tournament = student.Tournament(first, second, ScriptedConsole())
    for outside in [first, second, *tournament.line_ups, tournament.defeated]:
        outside.append(yeti)
    expect(tournament.line_ups, ([troll], [yeti]))
    expect(tournament.defeated, [])
    expect_read_only(tournament, "line_ups", None)
    expect_read_only(tournament, "defeated", None)


@check("8.4")
def test_each_tournament_has_its_own_line_ups():
    """Making a second tournament leaves the first as it was

    Encapsulation: each object holds its own state. What is kept on the class is shared by all.
    """
    troll, yeti = fighter("Troll", 9), fighter("Yeti", 9)
    tournament = student.Tournament([troll], [yeti], ScriptedConsole())
    student.Tournament([fighter("Imp", 9)], [fighter("Naga", 9)], ScriptedConsole())
    expect(tournament.line_ups, ([troll], [yeti]))


@check("8.5")
def test_winner_goes_to_the_back_wounded():
    """The winner of a duel goes to the back with its wounds, and the loser on the pile"""
    troll, imp = fighter("Troll", attack=16), fighter("Imp", attack=5)
    yeti, naga = fighter("Yeti", attack=8), fighter("Naga", attack=21)
    tournament = student.Tournament([troll, imp], [yeti, naga], ScriptedConsole())
    expect(tournament.duel(), troll)
    expect(tournament.line_ups, ([imp, troll], [naga]))
    expect(troll.strength, 23)
    expect(tournament.duel(), naga)
    expect(tournament.line_ups, ([troll], [naga]))
    expect(naga.strength, 22)
    expect(tournament.defeated, [imp, yeti])


@check("8.5")
def test_second_players_winner_goes_to_the_back():
    """Player 2's winner goes to the back of Player 2's line-up, even against a fighter like it"""
    weak, strong, imp = fighter("Yeti", attack=3), fighter("Yeti", attack=99), fighter("Imp", 9)
    tournament = student.Tournament([weak], [strong, imp], ScriptedConsole())
    expect(tournament.duel(), strong)
    expect(tournament.line_ups, ([], [imp, strong]))
    other = student.Tournament([fighter("Imp", 9)], [fighter("Imp", 9)], ScriptedConsole())
    expect(other.defeated, [])


@check("8.5")
def test_duel_is_fought_by_a_battle():
    """A duel is the rounds of a Battle, on the tournament's console

    Composition: a tournament is not a battle, but has them. The rules of a round stay in one place.
    """
    rounds = watch(earlier.Battle, "play_round")
    console = ScriptedConsole()
    student.Tournament([fighter("Troll", 17)], [fighter("Yeti", 5)], console).duel()
    expect(rounds.count, 2)
    expect_text(console.shown, 17)
    expect(issubclass(student.Tournament, earlier.Battle), False)


@check("8.5")
def test_duel_is_drawn_after_100_rounds():
    """If both stand after 100 rounds, both go on the pile, Player 1's first"""
    troll, yeti = fighter("Troll", attack=2, strength=5), fighter("Yeti", attack=1, strength=101)
    tournament = student.Tournament([troll], [yeti], ScriptedConsole())
    expect(tournament.duel(), None)
    expect(yeti.strength, 1)
    expect(tournament.line_ups, ([], []))
    expect(tournament.defeated, [yeti, troll])


@check("8.5")
def test_later_duel_is_drawn_after_its_own_100_rounds():
    """A later duel has its own 100 rounds, and its draw adds to the pile"""
    imp, naga = fighter("Imp", attack=99), fighter("Naga", attack=1)
    troll, yeti = fighter("Troll", attack=2, strength=5), fighter("Yeti", attack=1, strength=101)
    tournament = student.Tournament([imp, troll], [naga, yeti], ScriptedConsole())
    tournament.duel()
    expect(tournament.duel(), None)
    expect(yeti.strength, 1)
    expect(tournament.defeated, [yeti, troll, naga])


@check("8.5")
def test_win_in_the_last_round_counts():
    """A win in the 100th round is a win"""
    troll, yeti = fighter("Troll", attack=2), fighter("Yeti", attack=1, strength=100)
    expect(student.Tournament([troll], [yeti], ScriptedConsole()).duel(), troll)


@check("8.5")
def test_each_tournament_has_its_own_pile_and_console():
    """A duel changes no other tournament, and is shown on no other console"""
    yeti, console, other_console = fighter("Yeti", 3), ScriptedConsole(), ScriptedConsole()
    tournament = student.Tournament([fighter("Troll", 99)], [yeti], console)
    other = student.Tournament([fighter("Imp", 9)], [fighter("Naga", 9)], other_console)
    tournament.duel()
    expect(other.defeated, [])
    expect(other_console.shown, [])
    student.Tournament([fighter("Imp", 9)], [fighter("Naga", 9)], other_console)
    expect(len(tournament.defeated), 1)


class Duels(Story):
    """`self.sides` and `self.pile` hold places in `self.fighters`."""

    def begin(self, written):
        names = written.split()
        half = len(names) // 2
        self.fighters = self.do(lambda: [fighter(name, attack=1) for name in names])
        self.tournament = self.do(
            lambda: student.Tournament(
                self.fighters[:half], self.fighters[half:], ScriptedConsole()
            )
        )
        self.sides = list(range(half)), list(range(half, len(names)))
        self.pile = []

    def duel(self, winning_side):
        own, other = self.sides[winning_side], self.sides[1 - winning_side]
        winner, loser = own.pop(0), other.pop(0)
        own.append(winner)
        self.pile.insert(0, loser)
        self.is_over = not other
        self.do(lambda: self.fighters[winner].will_attack_with(Attack(99)))
        self.do(lambda: self.fighters[loser].will_attack_with(Attack(1)))
        expect(self.do(lambda: self.tournament.duel()), self.fighters[winner])
        expect(self.look(lambda: self.tournament.line_ups), tuple(map(self.at, self.sides)))
        expect(self.look(lambda: self.tournament.defeated), self.at(self.pile))

    def at(self, places):
        return [self.fighters[place] for place in places]


@check("8.5")
def test_duels_in_any_order():
    """The line-ups and the pile stay right, whichever side wins, and even if names are the same"""
    line_ups = ["Troll Gnome Djinn Harpy Golem Imp", "Wisp Naga Imp Yeti " * 2, "Yeti " * 6]
    explore(Duels, [("duel", 0), ("duel", 1)], [(written,) for written in line_ups])


def names_in_order(texts, *names):
    """Those of `names` that the texts hold, in the order of their last mention."""
    text = plain(texts).casefold()
    return sorted(
        (n for n in names if n.casefold() in text), key=lambda n: text.rfind(n.casefold())
    )


@check("8.6")
def test_play_duels_until_a_line_up_is_empty():
    """play() calls duel() until a line-up is empty, and returns and shows the player who won"""
    for player in [1, 2]:
        console = ScriptedConsole()
        duels = watch(student.Tournament, "duel", then=console.mark)
        strong = [fighter("Troll", attack=99), fighter("Golem", attack=99)]
        weak = [fighter("Yeti", 3), fighter("Naga", 3), fighter("Wisp", 3)]
        expect(student.Tournament(*in_player_order(strong, weak, player), console).play(), player)
        expect(duels.count, 3)
        expect_text(shown_after(console, "mark"), f"Player {player}")
        expect(console.prompts, [])


@check("8.6")
def test_play_with_fighters_of_one_name():
    """The right player wins when the fighters have the same name"""
    for player in [1, 2]:
        strong, weak = [fighter("Yeti", attack=99)], [fighter("Yeti", 3), fighter("Yeti", 3)]
        expect(
            student.Tournament(*in_player_order(strong, weak, player), ScriptedConsole()).play(),
            player,
        )


@check("8.6")
def test_play_shows_the_pile():
    """After the last duel, the defeated are shown, last defeated first"""
    console = ScriptedConsole()
    watch(student.Tournament, "duel", then=console.mark)
    first = [fighter("Wisp", attack=3), fighter("Troll", attack=99)]
    second = [fighter("Yeti", attack=9), fighter("Naga", attack=3)]
    student.Tournament(first, second, console).play()
    ending = shown_after(console, "mark")
    expect(names_in_order(ending, "Naga", "Wisp", "Yeti"), ["Yeti", "Naga", "Wisp"])


@check("8.6")
def test_tournament_can_be_drawn():
    """If both line-ups end up empty, play() shows "draw" and returns None"""
    console = ScriptedConsole()
    watch(student.Tournament, "duel", then=console.mark)
    tournament = student.Tournament([fighter("Troll", 1)], [fighter("Yeti", 1)], console)
    expect(tournament.play(), None)
    expect_text(shown_after(console, "mark"), "draw")
