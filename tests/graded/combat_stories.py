"""The rules of combat, as stories for `explore` to try in many orders."""

from random import Random

from stages.given.moves import Attack, Defense

from oopdeck.checks import expect, expect_that
from oopdeck.checks.exploring import Story

from .combat_tools import expect_move
from .console_tools import expect_text
from .menu_tools import NAMES

# An attack is named by how far it falls short of the top roll, and a blow by its damage.
TOP_ROLL, NEXT_ROLL = ("attack", 0), ("attack", 1)
NO_WOUND, SCRATCH, WOUND = ("take", 0), ("take", 1), ("take", 4)
ALL_BUT_ONE, ALL, MORE_THAN_ALL = ("take_all", -1), ("take_all", 0), ("take_all", 9)
GLARED_AT = ("glare",)


def random_numbers(seed, *ranges):
    """Three tuples, each with a number from every range."""
    chance = Random(seed)
    return [tuple(map(chance.choice, ranges)) for _ in range(3)]


class Fighting(Story):
    """A fighter with no ability. Its dice are written (count, sides)."""

    made = "Barbarian(roller)"
    attack_dice, defense_dice, armor, full_strength = (2, 6), (2, 6), 0, 12
    operations = TOP_ROLL, WOUND, ALL, GLARED_AT
    coin = ""

    def begin(self):
        self.do("roller = FixedRoller()")
        self.do(f"character = {self.made}")
        self.strength, self.loaded = self.full_strength, ""

    def load(self, dice):
        if dice != self.loaded:
            self.do(f"roller.load({dice})")
            self.loaded = dice

    def attack(self, short_of_the_top):
        count, sides = self.attack_dice
        self.load(f"d{sides}={[sides] * (count - 1) + [sides - short_of_the_top]}")
        expect_move(self.do("character.attack()"), self.attack_of(count * sides - short_of_the_top))
        self.expect_the_strength()

    def attack_of(self, roll):
        return Attack(roll)

    def take(self, damage):
        count, sides = self.defense_dice
        self.load(f"d{sides}=[2]{self.coin}")
        defense = self.do(f"character.defend(Attack({2 * count + self.armor + damage}))")
        self.expect_defense(defense, Defense(2 * count, damage, self.lose(damage)))
        self.expect_the_strength()

    def take_all(self, more):
        self.take(self.strength + more)

    def glare(self):
        self.load(f"d{self.defense_dice[1]}=[2]{self.coin}")
        defense = self.do("character.defend(GLARE)")
        ability = self.lose(self.strength)
        is_right = isinstance(defense, Defense) and ability in (None, defense.ability)
        expect_that(defense, is_right, f"a Defense{f' with ability={ability!r}' * bool(ability)}")
        self.expect_the_strength()

    def lose(self, damage):
        """Returns the ability that the Defense must name."""
        self.strength = max(0, self.strength - damage)
        self.is_over = self.strength == 0

    def expect_defense(self, got, wanted):
        expect_move(got, wanted)

    def expect_the_strength(self):
        got = self.look("character.strength, character.is_alive")
        expect(got, (self.strength, self.strength > 0))


class AnyCharacter(Fighting):
    attack_dice, defense_dice = (2, 8), (1, 4)
    operations = TOP_ROLL, NO_WOUND, WOUND, ALL_BUT_ONE, MORE_THAN_ALL, GLARED_AT

    def begin(self, armor, strength):
        self.made = f"ogre({armor=}, {strength=}, roller=roller)"
        self.armor, self.full_strength = armor, strength
        super().begin()


class AsMedusa(Fighting):
    made = "Medusa(roller)"
    attack_dice, defense_dice, armor, full_strength = (2, 6), (1, 6), 3, 8
    operations = TOP_ROLL, NEXT_ROLL, WOUND, GLARED_AT

    def attack_of(self, roll):
        return Attack(12, lethal=True, ability="Glare") if roll == 12 else Attack(roll)


class AsVampire(Fighting):
    made = "Vampire(roller)"
    attack_dice, defense_dice, armor, full_strength = (1, 12), (1, 6), 1, 18
    operations = TOP_ROLL, NO_WOUND, WOUND, GLARED_AT, ("charm", "Attack(30)"), ("charm", "GLARE")
    coin = ", d2=[2]"

    def charm(self, attack):
        self.load("d6=[2], d2=[1]")
        defense = self.do(f"character.defend({attack})")
        is_charmed = isinstance(defense, Defense) and (defense.damage, defense.ability) == (
            0,
            "Charm",
        )
        expect_that(defense, is_charmed, "a Defense with damage=0 and ability='Charm'")
        self.expect_the_strength()


class AsBlueMen(Fighting):
    made = "BlueMen(roller)"
    attack_dice, armor, full_strength = (2, 10), 3, 12
    operations = TOP_ROLL, SCRATCH, WOUND, ALL_BUT_ONE, GLARED_AT

    @property
    def defense_dice(self):
        return (self.strength + 3) // 4, 6

    def expect_defense(self, got, wanted):
        """Whether their Defense names Mob is left open."""
        is_right = isinstance(got, Defense) and (got.roll, got.damage) == (
            wanted.roll,
            wanted.damage,
        )
        expect_that(got, is_right, f"a Defense with roll={wanted.roll} and damage={wanted.damage}")


class AsHarry(Fighting):
    made = "HarryPotter(roller)"
    attack_dice, defense_dice, armor, full_strength = (2, 6), (2, 6), 0, 10
    operations = TOP_ROLL, WOUND, ALL_BUT_ONE, ALL, GLARED_AT

    def begin(self):
        super().begin()
        self.has_come_back = False

    def lose(self, damage):
        super().lose(damage)
        if self.strength == 0 and not self.has_come_back:
            self.strength, self.has_come_back, self.is_over = 20, True, False
            return "Hogwarts"
        return None

    def finish(self):
        if self.strength == 0:
            self.do("character.defend(Attack(30))")
            self.expect_the_strength()


FIGHTING_AS = {
    "Barbarian": Fighting,
    "Medusa": AsMedusa,
    "Vampire": AsVampire,
    "BlueMen": AsBlueMen,
    "HarryPotter": AsHarry,
}


class Rounds(Story):
    """Both fighters roll 1 to defend, and have no armor."""

    def begin(self, trolls_strength, gnomes_strength):
        self.do("console = ScriptedConsole()")
        self.do(f"troll = fighter('Troll', attack=1, strength={trolls_strength})")
        self.do(f"gnome = fighter('Gnome', attack=1, strength={gnomes_strength})")
        self.do("battle = Battle(troll, gnome, console)")
        self.troll, self.gnome = trolls_strength, gnomes_strength

    def round(self, trolls_roll, gnomes_roll, ability=None):
        self.plan(trolls_roll, gnomes_roll, ability)
        self.do("console.events.clear()")
        self.do("battle.play_round()")
        self.exchange(trolls_roll, gnomes_roll)
        self.expect_the_strengths()
        shown = self.look("console.shown")
        named = [ability] if ability else []
        expect_text(shown, *named, attack_roll=trolls_roll, strength_left=self.gnome)

    def play(self, trolls_roll, gnomes_roll):
        self.plan(trolls_roll, gnomes_roll)
        while not self.is_over:
            self.exchange(trolls_roll, gnomes_roll)
        winner = self.look("troll" if self.troll else "gnome")
        expect(self.do("battle.play()"), winner)
        self.expect_the_strengths()

    def plan(self, trolls_roll, gnomes_roll, ability=None):
        self.do(f"troll.will_attack_with(Attack({trolls_roll}{f', {ability=}' * bool(ability)}))")
        self.do(f"gnome.will_attack_with(Attack({gnomes_roll}))")

    def exchange(self, trolls_roll, gnomes_roll):
        self.gnome = max(0, self.gnome - trolls_roll + 1)
        self.troll = max(0, self.troll - gnomes_roll + 1) if self.gnome else self.troll
        self.is_over = not (self.troll and self.gnome)

    def expect_the_strengths(self):
        expect(self.look("troll.strength, gnome.strength"), (self.troll, self.gnome))


class AtTheMenu(Story):
    """Its operations add replies. The menu is run once they are all chosen."""

    def begin(self, seed):
        self.chance = Random(seed)
        self.replies, self.battles = [], []

    def battle(self, bad_replies):
        picks = self.chance.choices(range(4), k=2)
        self.replies.append("1")
        for pick in picks:
            self.replies += [*self.chance.sample(["5", "0", "x", ""], bad_replies), str(pick + 1)]
        self.replies.append("")
        self.battles.append(" v ".join(NAMES[pick] for pick in picks))

    def bad_reply(self):
        self.replies.append(self.chance.choice(["3", "0", "quit", "11"]))

    def finish(self):
        self.do(f"console = MenuConsole({', '.join(map(repr, [*self.replies, '2']))})")
        self.do("Menu(console, new_roster(console.events, size=4, attack=40)).run()")
        expect(self.look("console.replies_left"), [])
        expect(self.look("battles(console.events)"), self.battles)


class Duels(Story):
    def begin(self, size):
        self.line_ups, self.pile = (NAMES[:size], NAMES[size : 2 * size]), []
        for name in NAMES[: 2 * size]:
            self.do(f"{name.lower()} = fighter({name!r}, attack=1)")
        first, second = (", ".join(names).lower() for names in self.line_ups)
        self.do(f"tournament = Tournament([{first}], [{second}], ScriptedConsole())")

    def duel(self, winning_side):
        own, other = self.line_ups[winning_side], self.line_ups[1 - winning_side]
        winner, loser = own.pop(0), other.pop(0)
        own.append(winner)
        self.pile.insert(0, loser)
        self.is_over = not other
        self.do(f"{winner.lower()}.will_attack_with(Attack(99))")
        self.do(f"{loser.lower()}.will_attack_with(Attack(1))")
        wanted = (
            self.look(winner.lower()),
            tuple(map(self.fighters, self.line_ups)),
            self.fighters(self.pile),
        )
        expect(self.do("tournament.duel()"), wanted[0])
        expect(self.look("tournament.line_ups"), wanted[1])
        expect(self.look("tournament.defeated"), wanted[2])

    def fighters(self, names):
        return [self.look(name.lower()) for name in names]
