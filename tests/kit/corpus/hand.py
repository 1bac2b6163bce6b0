"""Mistakes and correct designs in stage 9."""

from .program import Define, Program, Swap, mistake, remove

C, H, S = "playing_card.py", "hand.py", "showdown.py"
DECORATOR = "@dataclass(frozen=True, order=True)"
GUARD = """if not 1 <= points <= HIGHEST_STAKE:
            raise ValueError(f"the stake must be from 1 to {HIGHEST_STAKE}")"""

MISTAKES = [
    mistake(
        "suit is a plain class", "suit-does-not-extend-enum", Swap(C, "Suit(str, Enum)", "Suit")
    ),
    mistake("suit is a plain enum", "suits-have-no-order", Swap(C, "(str, Enum)", "(Enum)")),
    mistake("no decorator", "fields-without-dataclass", Swap(C, DECORATOR + "\n", "")),
    mistake(
        "= in the fields",
        "fields-without-a-colon",
        Swap(C, "value: int\n    suit: Suit", "value = int\n    suit = Suit"),
    ),
    mistake(
        "member as text", "member-for-its-letter", Swap(C, "self.suit.value", "str(self.suit)")
    ),
    mistake(
        "except with or",
        "errors-joined-by-or",
        Swap(S, "except ValueError", "except NotInHandError or ValueError"),
    ),
    mistake("not frozen", "writable-attribute", Swap(C, "frozen=True, ", "")),
    mistake("not ordered", "dataclass-has-no-order", Swap(C, ", order=True", "")),
    mistake(
        "suit first",
        "fields-swapped",
        Swap(C, "value: int\n    suit: Suit", "suit: Suit\n    value: int"),
    ),
    mistake("letter as the suit", "wrong-value", Swap(C, "Suit(letter)", "letter")),
    mistake(
        "symbol is one character",
        "ten-has-two-characters",
        Swap(C, "text[:-1], text[-1:]", "text[:1], text[1:]"),
    ),
    mistake(
        "iter returns the list", "list-for-an-iterator", Swap(H, "iter(self._cards)", "self._cards")
    ),
    mistake(
        "one iterator",
        "one-iterator-for-every-loop",
        Swap(
            H, "return iter(self._cards)", 'return vars(self).setdefault("it", iter(self._cards))'
        ),
    ),
    mistake(
        "list not copied",
        "branches-swapped",
        Swap(H, "= list(cards)", "= cards if isinstance(cards, list) else list(cards)"),
    ),
    mistake("Hand for cls", "class-name-for-cls", Swap(H, "return cls(", "return Hand(")),
    mistake("repr without quotes", "repr-has-no-quotes", Swap(H, "{text!r}", "{text}")),
    mistake(
        "plus extends",
        "plus-changes-the-hand",
        Swap(
            H, "return Hand(list(self) + list(other))", "self._cards += other\n        return self"
        ),
    ),
    mistake(
        "raises NotImplementedError",
        "wrong-kind-of-exception",
        Swap(H, "return NotImplemented", "raise NotImplementedError"),
    ),
    mistake("list's own error", "step-is-missing", Swap(H, "if card not in self:", "if False:")),
    mistake(
        "constructor skips the setter",
        "constructor-goes-round-the-setter",
        Swap(S, "self.stake = stake", "self._stake = stake"),
    ),
    mistake(
        "no setter",
        "assigned-to-a-property",
        Swap(S, "@stake.setter\n    def stake(", "def set_stake("),
    ),
    mistake(
        "setter calls itself",
        "endless-recursion",
        Swap(S, "self._stake = points", "self.stake = points"),
    ),
    mistake(
        "stores, then checks",
        "stored-before-it-is-checked",
        Swap(S, GUARD, "self._stake = points\n        " + GUARD),
    ),
    mistake(
        "own error not caught",
        "error-is-not-caught",
        Swap(S, "except NotInHandError", "except KeyError"),
    ),
    mistake(
        "compares values",
        "values-for-cards",
        Swap(S, "my_card > their_card", "my_card.value > their_card.value"),
    ),
    mistake("always the first card", None, Swap(S, "random.choice(self.theirs)", "self.theirs[0]")),
]

DESIGNS = [
    Program(
        "a plain enum with an order, and a card with slots",
        Swap(C, "(str, Enum)", "(Enum)"),
        Define(C, "Suit.__lt__", "def __lt__(self, other):\n    return self.value < other.value"),
        Define(C, "Suit.__gt__", "def __gt__(self, other):\n    return self.value > other.value"),
        Swap(C, "order=True", "order=True, slots=True"),
        Swap(C, "symbol, letter =", "text = text.strip().upper()\n        symbol, letter ="),
    ),
    Program(
        "a Sequence over a tuple",
        Swap(H, "Iterable, Iterator", "Iterable, Iterator, Sequence"),
        Swap(H, "class Hand:", "class Hand(Sequence):"),
        Swap(H, "(Exception)", "(ValueError)"),
        Swap(H, "= list(cards)", "= tuple(cards)"),
        remove(H, "Hand.__iter__"),
        remove(H, "Hand.__contains__"),
        Swap(
            H,
            "self._cards.remove(card)",
            "at = self.index(card)\n        self._cards = self[:at] + self[at + 1 :]",
        ),
        Swap(H, 'f"Hand.from_text({text!r})"', """f'Hand.from_text("{text}")'"""),
    ),
    Program(
        "a round that looks before it removes, and repeats the card in each question",
        Define(
            S,
            "Showdown._take_players_card",
            """
        def _take_players_card(self):
            held = {str(card): card for card in self.mine}
            while (reply := self.console.ask(f"One of {list(held)}?").upper().strip()) not in held:
                self.console.show("No.")
            self.mine.remove(held[reply])
            return held[reply]""",
        ),
        Swap(S, "random.choice(self.theirs)", "self.theirs[random.randrange(len(self.theirs))]"),
    ),
]
