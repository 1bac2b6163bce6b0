"""The rules of combat, as stories for `explore` to try in many orders."""

from random import Random

from stages.given.moves import Attack, Defense

from oopdeck.checks import Story, StudentCode, expect, expect_that

from .combat_tools import FixedRoller, expect_move, fighter, ogre
from .console_tools import ScriptedConsole, expect_text
from .menu_tools import NAMES, MenuConsole, battles, new_roster

student = StudentCode(
    "s7_combat",
    fighters="Barbarian Medusa Vampire BlueMen HarryPotter",
    battle="Battle",
    menu="Menu",
)

GLARE = Attack(12, lethal=True, ability="Glare")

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

    attack_dice, defense_dice, armor, full_strength = (2, 6), (2, 6), 0, 12
    operations = TOP_ROLL, WOUND, ALL, GLARED_AT

    def begin(self):
        self.roller = self.do(lambda: FixedRoller())
        self.make()
        self.strength = self.full_strength
        self.loaded = {}

    def make(self):
        self.character = self.do(lambda: student.Barbarian(self.roller))

    def load(self, **numbers):
        if numbers != self.loaded:
            self.do(lambda: self.roller.load(**numbers))
            self.loaded = numbers

    def load_the_defense(self):
        self.load(**{f"d{self.defense_dice[1]}": [2]})

    def attack(self, short_of_the_top):
        count, sides = self.attack_dice
        self.load(**{f"d{sides}": [sides] * (count - 1) + [sides - short_of_the_top]})
        wanted = self.attack_of(count * sides - short_of_the_top)
        expect_move(self.do(lambda: self.character.attack()), wanted)
        self.expect_the_strength()

    def attack_of(self, roll):
        return Attack(roll)

    def take(self, damage):
        self.load_the_defense()
        defense_roll = 2 * self.defense_dice[0]
        roll = defense_roll + self.armor + damage
        defense = self.do(lambda: self.character.defend(Attack(roll)))
        self.expect_defense(defense, Defense(defense_roll, damage, self.lose(damage)))
        self.expect_the_strength()

    def take_all(self, more):
        self.take(self.strength + more)

    def glare(self):
        self.load_the_defense()
        defense = self.do(lambda: self.character.defend(GLARE))
        ability = self.lose(self.strength)
        is_right = isinstance(defense, Defense) and ability in (None, defense.ability)
        expect_that(defense, is_right, f"a Defense with {ability=}" if ability else "a Defense")
        self.expect_the_strength()

    def lose(self, damage):
        """Returns the ability that the Defense must name."""
        self.strength = max(0, self.strength - damage)
        self.is_over = self.strength == 0

    def expect_defense(self, got, wanted):
        expect_move(got, wanted)

    def expect_the_strength(self):
        got = self.look(lambda: (self.character.strength, self.character.is_alive))
        expect(got, (self.strength, self.strength > 0))


class AnyCharacter(Fighting):
    attack_dice, defense_dice = (2, 8), (1, 4)
    operations = TOP_ROLL, NO_WOUND, WOUND, ALL_BUT_ONE, MORE_THAN_ALL, GLARED_AT

    def begin(self, armor, strength):
        self.armor, self.full_strength = armor, strength
        super().begin()

    def make(self):
        armor, strength = self.armor, self.full_strength
        self.character = self.do(lambda: ogre(armor=armor, strength=strength, roller=self.roller))


class AsMedusa(Fighting):
    attack_dice, defense_dice, armor, full_strength = (2, 6), (1, 6), 3, 8
    operations = TOP_ROLL, NEXT_ROLL, WOUND, GLARED_AT

    def make(self):
        self.character = self.do(lambda: student.Medusa(self.roller))

    def attack_of(self, roll):
        return GLARE if roll == 12 else Attack(roll)


class AsVampire(Fighting):
    attack_dice, defense_dice, armor, full_strength = (1, 12), (1, 6), 1, 18
    operations = TOP_ROLL, NO_WOUND, WOUND, GLARED_AT, ("charm_a_blow",), ("charm_a_glare",)

    def make(self):
        self.character = self.do(lambda: student.Vampire(self.roller))

    def load_the_defense(self):
        self.load(d6=[2], d2=[2])

    def charm_a_blow(self):
        self.load(d6=[2], d2=[1])
        self.expect_charm(self.do(lambda: self.character.defend(Attack(30))))

    def charm_a_glare(self):
        self.load(d6=[2], d2=[1])
        self.expect_charm(self.do(lambda: self.character.defend(GLARE)))

    def expect_charm(self, got):
        is_right = isinstance(got, Defense) and got.damage == 0 and got.ability == "Charm"
        expect_that(got, is_right, "a Defense with damage=0 and ability='Charm'")
        self.expect_the_strength()


class AsBlueMen(Fighting):
    attack_dice, armor, full_strength = (2, 10), 3, 12
    operations = TOP_ROLL, SCRATCH, WOUND, ALL_BUT_ONE, GLARED_AT

    def make(self):
        self.character = self.do(lambda: student.BlueMen(self.roller))

    @property
    def defense_dice(self):
        return (self.strength + 3) // 4, 6

    def expect_defense(self, got, wanted):
        """Whether their Defense names Mob is left open."""
        roll, damage = wanted.roll, wanted.damage
        is_right = isinstance(got, Defense) and got.roll == roll and got.damage == damage
        expect_that(got, is_right, f"a Defense with {roll=} and {damage=}")


class AsHarry(Fighting):
    attack_dice, defense_dice, armor, full_strength = (2, 6), (2, 6), 0, 10
    operations = TOP_ROLL, WOUND, ALL_BUT_ONE, ALL, GLARED_AT

    def make(self):
        self.character = self.do(lambda: student.HarryPotter(self.roller))
        self.has_come_back = False

    def lose(self, damage):
        super().lose(damage)
        if self.strength == 0 and not self.has_come_back:
            self.strength, self.has_come_back, self.is_over = 20, True, False
            return "Hogwarts"
        return None

    def finish(self):
        if self.strength == 0:
            self.do(lambda: self.character.defend(Attack(30)))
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
        self.console = self.do(lambda: ScriptedConsole())
        self.troll = self.do(lambda: fighter("Troll", attack=1, strength=trolls_strength))
        self.gnome = self.do(lambda: fighter("Gnome", attack=1, strength=gnomes_strength))
        self.battle = self.do(lambda: student.Battle(self.troll, self.gnome, self.console))
        self.troll_has, self.gnome_has = trolls_strength, gnomes_strength

    def round(self, trolls_roll, gnomes_roll, ability=None):
        self.plan(trolls_roll, gnomes_roll, ability)
        self.do(lambda: self.console.events.clear())
        self.do(lambda: self.battle.play_round())
        self.exchange(trolls_roll, gnomes_roll)
        self.expect_the_strengths()
        shown = self.look(lambda: self.console.shown)
        named = [ability] if ability else []
        expect_text(shown, *named, attack_roll=trolls_roll, strength_left=self.gnome_has)

    def play(self, trolls_roll, gnomes_roll):
        self.plan(trolls_roll, gnomes_roll)
        while not self.is_over:
            self.exchange(trolls_roll, gnomes_roll)
        expect(self.do(lambda: self.battle.play()), self.troll if self.troll_has else self.gnome)
        self.expect_the_strengths()

    def another_battle(self):
        self.do(lambda: student.Battle(fighter("Imp", 9), fighter("Yeti", 9), ScriptedConsole()))

    def plan(self, trolls_roll, gnomes_roll, ability=None):
        if ability:
            self.do(lambda: self.troll.will_attack_with(Attack(trolls_roll, ability=ability)))
        else:
            self.do(lambda: self.troll.will_attack_with(Attack(trolls_roll)))
        self.do(lambda: self.gnome.will_attack_with(Attack(gnomes_roll)))

    def exchange(self, trolls_roll, gnomes_roll):
        self.gnome_has = max(0, self.gnome_has - trolls_roll + 1)
        if self.gnome_has:
            self.troll_has = max(0, self.troll_has - gnomes_roll + 1)
        self.is_over = not (self.troll_has and self.gnome_has)

    def expect_the_strengths(self):
        strengths = self.look(lambda: (self.troll.strength, self.gnome.strength))
        expect(strengths, (self.troll_has, self.gnome_has))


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
        replies = [*self.replies, "2"]
        self.console = self.do(lambda: MenuConsole(*replies))
        self.roster = self.do(lambda: new_roster(self.console.events, size=4, attack=40))
        self.do(lambda: student.Menu(self.console, self.roster).run())
        expect(self.look(lambda: self.console.replies_left), [])
        expect(self.look(lambda: battles(self.console.events)), self.battles)
