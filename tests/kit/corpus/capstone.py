"""Mistakes and correct designs in stage 8."""

from .program import Define, Program, Swap, mistake, remove

C, T = "champion.py", "tournament.py"
ROUND = "battle.play_round()"

MISTAKES = [
    mistake("no describe", "abstract-method-not-written", remove(C, "Champion.describe")),
    mistake("an old name", None, Swap(C, '"Berserker"', '"Medusa"')),
    mistake(
        "rolls without the base",
        "parent-never-reached",
        Swap(C, "super().attack()", "Attack(self.attack_dice.roll(self._roller))"),
    ),
    mistake("ability never named", "ability-is-never-named", Swap(C, ', ability="Rage"', "")),
    mistake("ability not described", None, Swap(C, "Rage adds", "she adds")),
    mistake("roller not passed on", "argument-is-missing", Swap(C, ", roller=roller", "")),
    mistake(
        "luck from random",
        "chance-outside-the-roller",
        Swap(
            C,
            "if self._wounds == 0:",
            "import random\n        if self._wounds == 0 or random.random() < 0.2:",
        ),
    ),
    mistake("too strong", "too-strong", Swap(C, "armor=2", "armor=9")),
    mistake("too weak", "too-weak", Swap(C, "strength=15", "strength=4")),
    mistake("line-up not copied", "given-list-is-not-copied", Swap(T, "= list(first)", "= first")),
    mistake(
        "line-up handed out",
        "list-not-copied",
        Swap(T, "list(self._second)", "self._second"),
    ),
    mistake(
        "extends Battle",
        "inheritance-for-composition",
        Swap(T, "class Tournament:", "class Tournament(Battle):"),
    ),
    mistake(
        "own rounds",
        "rounds-are-written-again",
        Swap(
            T,
            ROUND,
            "second.defend(first.attack())\n            if second.is_alive:\n                first.defend(second.attack())",
        ),
    ),
    mistake("no limit on rounds", "no-limit-on-rounds", Swap(T, ROUND, "battle.play()")),
    mistake(
        "duels share their rounds",
        None,
        Swap(T, "range(MOST_ROUNDS)", "vars(self).setdefault('_left', iter(range(MOST_ROUNDS)))"),
    ),
    mistake(
        "a draw replaces the pile",
        "assigns-for-adding",
        Swap(T, "self._pile += [first, second]", "self._pile = [first, second]"),
    ),
    mistake("99 rounds", None, Swap(T, "range(MOST_ROUNDS)", "range(1, MOST_ROUNDS)")),
    mistake(
        "winner stays in front",
        "insert-for-append",
        Swap(T, "line_up.append(winner)", "line_up.insert(0, winner)"),
    ),
    mistake(
        "pile upside down", "pile-is-upside-down", Swap(T, "reversed(self._pile)", "self._pile")
    ),
    mistake(
        "duel not called",
        "method-not-called",
        Swap(
            T,
            "while self._first and self._second:\n            self.duel()",
            "if self._first and self._second:\n            self.duel",
        ),
    ),
]

DESIGNS = [
    Program(
        "a defensive champion with luck",
        Define(
            C,
            "Champion",
            """
        from ..given.roller import RandomRoller

        class Champion(Character):
            def __init__(self, roller=None):
                self._luck = roller or RandomRoller()
                super().__init__("Ghost", Dice(2, 8), Dice(1, 6), 1, 12, self._luck)

            def describe(self):
                return "Ghost: may fade, and halve a blow."

            def defend(self, attack):
                if attack.lethal or self._luck.roll(3) > 1:
                    return super().defend(attack)
                met = super().defend(Attack(attack.roll // 2))
                return Defense(met.roll, met.damage, "Fade")""",
        ),
    ),
    Program(
        "line-ups as deques",
        Swap(T, "= list(first)", "= deque(first)"),
        Swap(T, "self._first.pop(0)", "self._first.popleft()"),
        Swap(T, "MOST_ROUNDS = 100", "from collections import deque\nMOST_ROUNDS = 100"),
    ),
]
