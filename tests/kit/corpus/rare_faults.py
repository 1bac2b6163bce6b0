"""Faults that show only after a certain sequence of events, or on inputs that no check lists."""

from .program import Define, Program, Swap, mistake

F, D = "fighters.py", "dealing.py"
CHARM = "if self._roller.roll(2) == 1:"
SORT = "self._deck_of_cards.sort(key=lambda card: (SUIT_ORDER.index(card.suit), card.value))"

# Each with the one task that it costs, and the most lines that its transcript may take.
RARE = {
    "7.4: no two glares in a row": (
        6,
        Swap(
            F,
            "        if attack.roll == 12:",
            '        before, self._last = getattr(self, "_last", 0), attack.roll\n        if attack.roll == 12 and before != 12:',
        ),
    ),
    "7.5: no charm of a glare straight after a charm": (
        6,
        Swap(
            F,
            CHARM,
            'tired, self._tired = getattr(self, "_tired", False), self._roller.roll(2) == 1\n        if self._tired and not (tired and attack.lethal):',
        ),
    ),
    "7.6: a scratch straight after a wound gives a die back": (
        9,
        Swap(
            F,
            "Dice(dice_left, self.defense_dice.sides)",
            'Dice(dice_left + ((getattr(self, "_last", 0), defense.damage) == (4, 1)), 6)\n        self._last = defense.damage',
        ),
    ),
    "7.7: a second glare brings him back again": (
        6,
        Swap(F, "self._has_revived = True", "self._has_revived = not attack.lethal"),
    ),
    "7.8: an ability is shown only the first time": (
        15,
        Swap(
            "battle.py",
            "        if attack.ability:",
            '        seen = vars(self).setdefault("_seen", set())\n        if attack.ability and attack.ability not in seen:\n            seen.add(attack.ability)',
        ),
    ),
    "2.3: only the decks that the checks list": (
        2,
        Swap(
            D,
            SORT,
            f'if len(self._deck_of_cards) in (0, 2, 3, 5, 52) or str(self._deck_of_cards[0]) == "2♠":\n            {SORT}',
        ),
    ),
    "2.3: a deck is sorted only once": (
        4,
        Swap(
            D,
            SORT,
            f'if not hasattr(self, "_sorted"):\n            {SORT}\n        self._sorted = True',
        ),
    ),
    "3.3: a third snap is missed": (
        16,
        Swap(
            "snap.py",
            "len(self._face_up_pile) < 2:",
            "len(self._face_up_pile) < 2 or len(self._face_up_pile) > 5 and len({c.symbol for c in self._face_up_pile[-4:]}) < 3:",
        ),
    ),
    "4.2: wins stop at nine": (
        14,
        Swap("player.py", "self._wins += 1", "self._wins = min(9, self._wins + 1)"),
    ),
    "5.1: the timer starts again once it is read at 0": (
        6,
        Define(
            "timer.py",
            "Timer.remaining",
            """
            @property
            def remaining(self):
                left = max(0, self._deadline - self._clock())
                self._zeros = getattr(self, "_zeros", 0) + (self._clock() == self._deadline)
                return 1 if self._zeros > 1 else left""",
        ),
    ),
}

MISTAKES = [mistake(title, None, edit) for title, (_, edit) in RARE.items()]

DESIGNS = [
    Program(
        "the coin after the defense die",
        Swap(F, CHARM, f"self.defense_dice.roll(self._roller)\n        {CHARM}"),
    ),
]

POOR_STYLE = {
    "stops with AttributeError": Program(
        "__eq__ trusts what it is given",
        Swap(
            "card.py",
            "        if not isinstance(other, Card):\n            return NotImplemented\n",
            "",
        ),
    ),
    "Every card has the same hash": Program(
        "a constant hash", Swap("card.py", "hash((self.suit, self.symbol))", "len(self.suit)")
    ),
    "is one of Character's private names": Program(
        "a champion that reads _strength",
        Swap("champion.py", "if defense.damage > 0:", "if defense.damage > 0 and self._strength:"),
    ),
    "Rage is named, but it changed nothing": Program(
        "an ability that is only a label",
        Swap("champion.py", "attack.roll + self._wounds", "attack.roll"),
        Swap("champion.py", "Dice(2, 6)", "Dice(2, 8)"),
    ),
}
