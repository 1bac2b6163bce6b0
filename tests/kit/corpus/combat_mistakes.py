"""Mistakes in stage 7."""

from .program import Define, Swap, mistake, remove

D, C, F, B, M = "dice.py", "character.py", "fighters.py", "battle.py", "menu.py"
ROLL = "sum(roller.roll(self.sides) for _ in range(self.count))"
DAMAGE = "max(0, attack.roll - roll - self.armor)"
COIN = "if self._roller.roll(2) == 1:"
MOB = "(self.strength + 3) // 4"
STRIKE = "attack = attacker.attack()"
PICK = "return self._roster[number - 1](self._roller)"

MISTAKES = [
    mistake(
        "one die doubled",
        "one-die-for-all",
        Swap(D, ROLL, "self.count * roller.roll(self.sides)"),
    ),
    mistake(
        "one roll from 2 to 12",
        "one-die-for-all",
        Swap(D, ROLL, "roller.roll(self.count * (self.sides - 1) + 1) + self.count - 1"),
    ),
    mistake(
        "dice use random",
        "roller-is-ignored",
        Swap(D, "roller.roll(self.sides) for", '__import__("random").randint(1, self.sides) for'),
    ),
    mistake("6d2", None, Swap(D, "{self.count}d{self.sides}", "{self.sides}d{self.count}")),
    mistake("no ABC", "base-class-can-be-made", Swap(C, "Character(ABC)", "Character")),
    mistake("no abstractmethod", "base-class-can-be-made", Swap(C, "    @abstractmethod\n", "")),
    mistake(
        "attack is abstract too",
        "working-method-marked-abstract",
        Swap(C, "    def attack(", "    @abstractmethod\n    def attack("),
    ),
    mistake(
        "strength has a setter",
        "writable-attribute",
        Swap(
            C,
            "    @property\n    def is_alive",
            "    @strength.setter\n    def strength(self, new):\n        self._strength = new\n\n    @property\n    def is_alive",
        ),
    ),
    mistake(
        "no default roller",
        "no-default-roller",
        Swap(C, "RandomRoller() if roller is None else roller", "roller"),
    ),
    mistake("default roller is seeded", None, Swap(C, "RandomRoller() if", "RandomRoller(4) if")),
    mistake("a weak hit heals", "no-floor", Swap(C, DAMAGE, "attack.roll - roll - self.armor")),
    mistake(
        "strength below 0",
        "no-floor",
        Swap(C, "max(0, self.strength - damage)", "self.strength - damage"),
    ),
    mistake("armor forgotten", "term-is-missing", Swap(C, " - self.armor)", ")")),
    mistake("damage capped", "step-too-many", Swap(C, DAMAGE, f"min(self.strength, {DAMAGE})")),
    mistake(
        "lethal is 100 damage",
        "lethal-is-an-ordinary-hit",
        Swap(C, "damage = self.strength", "damage = 100"),
    ),
    mistake(
        "lethal by the ability's name",
        "lethal-is-an-ordinary-hit",
        Swap(C, "if attack.lethal:", 'if attack.ability == "Glare":'),
    ),
    mistake("alive at 0", "boundary", Swap(C, "self.strength > 0", "self.strength >= 0")),
    mistake(
        "attack returns a number",
        "wrong-kind-of-value",
        Swap(
            C, "Attack(self.attack_dice.roll(self._roller))", "self.attack_dice.roll(self._roller)"
        ),
    ),
    mistake("wrong strength", "wrong-figures", Swap(F, "strength=18", "strength=16")),
    mistake(
        "dice swapped",
        "wrong-figures",
        Swap(F, "Dice(2, 10), Dice(3, 6)", "Dice(3, 6), Dice(2, 10)"),
    ),
    mistake("wrong name", "wrong-figures", Swap(F, '"Harry Potter", Dice', '"Harry", Dice')),
    mistake(
        "roller not passed on",
        "argument-is-missing",
        Swap(F, "strength=8, roller=roller", "strength=8"),
    ),
    mistake("description lacks the ability", None, Swap(F, "her Glare turns", "she turns")),
    mistake(
        "override never takes damage",
        "parent-never-reached",
        Swap(
            F,
            "return super().defend(attack)",
            "return Defense(self.defense_dice.roll(self._roller), 0)",
        ),
    ),
    mistake(
        "override has its own damage rule",
        "parent-never-reached",
        Swap(
            F,
            "return super().defend(attack)",
            f"roll = self.defense_dice.roll(self._roller)\n        damage = self.strength if attack.lethal else {DAMAGE}\n        self._strength = max(0, self.strength - damage)\n        return Defense(roll, damage)",
        ),
    ),
    mistake(
        "Glare as a big number",
        "wrong-value",
        Swap(F, "Attack(attack.roll, lethal=True,", "Attack(999,"),
    ),
    mistake("Glare not named", "argument-is-missing", Swap(F, ', ability="Glare"', "")),
    mistake("Glare from 11", None, Swap(F, "attack.roll == 12", "attack.roll >= 11")),
    mistake(
        "Glare beats Charm",
        "test-too-many",
        Swap(F, COIN, "if self._roller.roll(2) == 1 and not attack.lethal:"),
    ),
    mistake(
        "Charm by random",
        "charm-does-not-use-the-roller",
        Swap(F, COIN, 'if __import__("random").random() < 0.5:'),
    ),
    mistake(
        "Charm after the damage",
        "charm-comes-too-late",
        Swap(F, COIN, f"taken = super().defend(attack)\n        {COIN}"),
        Swap(F, "return super().defend(attack)", "return taken"),
    ),
    mistake("Charm on 2", None, Swap(F, "roll(2) == 1", "roll(2) == 2")),
    mistake(
        "Mob as strength // 4", "mob-as-strength-divided-by-4", Swap(F, MOB, "self.strength // 4")
    ),
    mistake(
        "Mob per hit",
        "mob-forgets-small-wounds",
        Swap(F, MOB, "self.defense_dice.count - defense.damage // 4"),
    ),
    mistake(
        "Mob's dice are shared",
        "state-on-the-class",
        Swap(F, "Dice(3, 6)", "MOB"),
        Swap(F, "", "MOB = Dice(3, 6)"),
        Swap(
            F,
            "self.defense_dice = Dice(dice_left, self.defense_dice.sides)",
            "self.defense_dice.count = dice_left",
        ),
    ),
    mistake(
        "Harry revives for ever",
        "harry-revives-for-ever",
        Swap(F, "        self._has_revived = True\n", ""),
    ),
    mistake(
        "one second life for all Harrys",
        "state-on-the-class",
        Swap(F, "        self._has_revived = False\n", "\n    _has_revived = False\n"),
        Swap(F, "self._has_revived = True", "HarryPotter._has_revived = True"),
    ),
    mistake(
        "Harry revives below 0 only",
        "harry-revives-too-late",
        Swap(F, "if self.is_alive or", "if self.strength >= 0 or"),
    ),
    mistake(
        "Glare beats Hogwarts",
        None,
        Swap(F, "if self.is_alive or", "if attack.lethal or self.is_alive or"),
    ),
    mistake("Hogwarts not named", "argument-is-missing", Swap(F, ', ability="Hogwarts"', "")),
    mistake(
        "ROSTER out of order",
        None,
        Swap(F, "(Vampire, HarryPotter, Barbarian,", "(Barbarian, HarryPotter, Vampire,"),
    ),
    mistake(
        "the fallen strike back",
        "fallen-fighter-strikes-back",
        Swap(B, "if self._second.is_alive:\n", "if True:\n"),
    ),
    mistake(
        "battle with a table of names",
        "result-thrown-away",
        Swap(
            B,
            STRIKE,
            f'{STRIKE}\n        {{"Vampire": 1, "Harry Potter": 2, "Barbarian": 3, "Blue Men": 4, "Medusa": 5}}[attacker.name]',
        ),
    ),
    mistake(
        "battle shows only Glare",
        "battle-knows-only-the-four-abilities",
        Swap(B, "if attack.ability:", 'if attack.ability == "Glare":'),
    ),
    mistake(
        "battle prints",
        "printed-directly",
        Swap(B, 'self._console.show("\\n".join(lines))', 'print("\\n".join(lines))'),
    ),
    mistake("attacker's armor shown", None, Swap(B, "defender.armor", "attacker.armor")),
    mistake(
        "battle until both fall",
        "endless-loop",
        Swap(B, "is_alive and self", "is_alive or self"),
    ),
    mistake(
        "battle asks",
        None,
        Swap(
            B,
            "            self.play_round()",
            '            self.play_round()\n            self._console.ask("More?")',
        ),
    ),
    mistake(
        "loser returned",
        None,
        Swap(B, "return winner", "return self._second if winner is self._first else self._first"),
    ),
    mistake(
        "seat told by name",
        None,
        Swap(B, "fighter is self._first", "fighter.name == self._first.name"),
    ),
    mistake(
        "no final strengths",
        None,
        Swap(
            B,
            '        self._console.show(f"\\n{self._bar(self._first)}\\n{self._bar(self._second)}")\n',
            "",
        ),
    ),
    mistake(
        "mirror match of one object",
        "one-fighter-fights-itself",
        Swap(M, PICK, "return self._fighters[number - 1]"),
        Swap(
            M,
            "            self._show_roster()",
            "            self._fighters = [kind(self._roller) for kind in self._roster]\n            self._show_roster()",
        ),
    ),
    mistake(
        "menu crashes on a word",
        "text-is-not-a-number",
        Swap(M, "if reply in choices:", "if 1 <= int(reply) <= highest:"),
    ),
    mistake(
        "0 is accepted",
        "zero-picks-the-last-fighter",
        Swap(M, "range(1, highest + 1)]", "range(highest == 2, highest + 1)]"),
    ),
    mistake(
        "numbered from 0",
        "off-by-one",
        Swap(M, "[number - 1]", "[number % len(self._roster)]"),
    ),
    mistake(
        "roster ignored",
        "wrong-name",
        Swap(M, "self._roster = roster", "self._roster = ROSTER"),
    ),
    mistake("roller ignored", None, Swap(M, "self._roller = roller", "self._roller = None")),
    mistake("replies not trimmed", None, Swap(M, ".strip()", "")),
    mistake(
        "no message for a bad reply",
        None,
        Swap(M, 'self._console.show(f"Please type a number from 1 to {highest}.")', "continue"),
    ),
    mistake(
        "menu plays only once", None, Swap(M, "while self._ask_number(", "if self._ask_number(")
    ),
    mistake(
        "no descriptions",
        None,
        Swap(
            M,
            '            self._console.show(f"\\n{first.describe()}\\n{second.describe()}")\n',
            "",
        ),
    ),
    mistake("Medusa missing", "not-defined", remove(F, "Medusa"), Swap(F, ", Medusa)", ")")),
    mistake(
        "constructor runs the menu",
        None,
        Define(
            M,
            "Menu.__init__",
            """
        def __init__(self, console, roster=ROSTER, roller=None):
            self._console, self._roster, self._roller = console, roster, roller
            self.run()""",
        ),
    ),
    mistake("dice as text", "dice-as-text", Swap(F, "Dice(1, 12)", '"1d12"')),
    mistake(
        "Attack compared with 12",
        "object-for-attribute",
        Swap(F, "attack.roll == 12", "attack == 12"),
    ),
    mistake(
        "objects shown for names", None, Swap(B, '"{fighter.name} (Player', '"{fighter} (Player')
    ),
    mistake(
        "seats swapped",
        None,
        Swap(B, "1 if fighter is self._first else 2", "2 if fighter is self._first else 1"),
    ),
    mistake("listed from 0", None, Swap(M, "start=1", "start=0")),
    mistake(
        "question repeated with no message",
        None,
        Swap(
            M,
            "reply = self._console.ask(prompt)",
            'self._console.show(prompt)\n            reply = self._console.ask("> ")',
        ),
        Swap(M, 'self._console.show(f"Please type a number from 1 to {highest}.")', "continue"),
    ),
    mistake("one die too few", None, Swap(D, "range(self.count)", "range(1, self.count)")),
]
