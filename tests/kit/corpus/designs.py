"""Correct programs. Each must get full marks, with no diagnosis, no problem and no advice."""

from .program import Define, Program, Swap, remove

C, G, D, S, P, T = (
    "card.py",
    "card_game.py",
    "dealing.py",
    "snap.py",
    "player.py",
    "two_player_snap.py",
)
X, J, H, F, B, M = (
    "timed_snap.py",
    "strategy.py",
    "character.py",
    "fighters.py",
    "battle.py",
    "menu.py",
)
SHUFFLE = "random.shuffle(self._deck_of_cards)"
WHOSE_TURN = "self.current_player = self.players[self._turns_taken % 2]"

DESIGNS = [
    Program(
        "frozen dataclass",
        Swap(
            C,
            'card."""\n\nSUITS',
            'card."""\nfrom __future__ import annotations\nfrom dataclasses import dataclass, field\nSUITS',
        ),
        Define(
            C,
            "Card",
            """
        @dataclass(frozen=True, slots=True, order=True)
        class Card:
            suit: str
            symbol: str
            value: int = field(init=False)

            def __post_init__(self):
                if self.suit not in SUITS:
                    raise ValueError(self.suit)
                object.__setattr__(self, "value", SYMBOLS.index(self.symbol) + 2)""",
        ),
    ),
    Program(
        "named tuple",
        Define(
            C,
            "Card",
            """
        from collections import namedtuple

        class Card(namedtuple("Card", "suit symbol value")):
            def __new__(cls, suit, symbol):
                SUITS.index(suit)
                return super().__new__(cls, suit, symbol, SYMBOLS.index(symbol) + 2)""",
        ),
    ),
    Program(
        "enums for suit and value",
        Swap(
            C,
            "class Card:",
            'import enum\nSuit = enum.Enum("Suit", dict(zip("HCDS", SUITS)), type=str)\nSuit.__str__ = Suit.__format__ = lambda self, *_: self.value\nRank = enum.IntEnum("Rank", SYMBOLS, start=2)\nclass Card:',
        ),
        Swap(C, "self._suit = suit", "self._suit = Suit(suit)"),
        Swap(C, "SYMBOLS.index(self.symbol) + 2", "Rank[self.symbol]"),
    ),
    Program(
        "read-only by __setattr__",
        remove(C, "Card.suit"),
        Swap(
            C,
            "self._suit = suit\n        self._symbol = symbol",
            "vars(self).update(suit=suit, _symbol=symbol)",
        ),
        Define(
            C,
            "Card.__setattr__",
            'def __setattr__(self, name, value):\n    raise TypeError("frozen")',
        ),
    ),
    Program(
        "long text, by __repr__",
        Swap(C, "__str__", "__repr__"),
        Swap(C, '"{self.symbol}{self.suit}"', '"the {self.symbol} of {self.suit}"'),
    ),
    Program(
        "new deck by value",
        Swap(
            G, "for suit in SUITS for symbol in SYMBOLS", "for symbol in SYMBOLS for suit in SUITS"
        ),
    ),
    Program(
        "new deck already shuffled",
        Swap(
            G,
            "in SYMBOLS]",
            "in SYMBOLS]\n            import random\n            random.shuffle(cards)",
        ),
    ),
    Program(
        "a game with __len__",
        Define(G, "CardGame.__len__", "def __len__(self):\n    return len(self._deck_of_cards)"),
    ),
    Program(
        "absolute imports",
        Swap(G, "from .card", "from stages.s1_deck.card"),
        Swap(D, "from ..s1_deck import", "from stages.s1_deck import"),
        Swap(H, "from ..given.moves", "from stages.given.moves"),
    ),
    Program(
        "two stable sorts, rebinding",
        Define(
            D,
            "CardGame.sort_deck_into_suits",
            """
        def sort_deck_into_suits(self):
            by_value = self.sort_deck_in_number_order()
            self._deck_of_cards = sorted(by_value, key=lambda card: "♥♣♦♠".index(card.suit))
            return self._deck_of_cards[:]""",
        ),
    ),
    Program(
        "ties in another order", Swap(D, "card: card.value)", "card: (card.value, card.suit))")
    ),
    Program(
        "Fisher-Yates",
        Swap(
            D,
            SHUFFLE,
            "deck = self._deck_of_cards\n        for i in range(len(deck)):\n            j = random.randint(0, i)\n            deck[i], deck[j] = deck[j], deck[i]",
        ),
    ),
    Program(
        "uneven swaps",
        Swap(
            D,
            SHUFFLE,
            "deck = self._deck_of_cards\n        for i in range(len(deck)):\n            j = random.randrange(len(deck))\n            deck[i], deck[j] = deck[j], deck[i]",
        ),
    ),
    Program(
        "a thousand swaps",
        Swap(
            D,
            SHUFFLE,
            "deck = self._deck_of_cards\n        for _ in range(1000 if deck else 0):\n            i, j = random.randrange(len(deck)), random.randrange(len(deck))\n            deck[i], deck[j] = deck[j], deck[i]",
        ),
    ),
    Program(
        "the system's randomness",
        Swap(D, SHUFFLE, "random.SystemRandom().shuffle(self._deck_of_cards)"),
    ),
    Program(
        "matching by value",
        Swap(
            S,
            "[-1].symbol == self._face_up_pile[-2].symbol",
            "[-1].value == self._face_up_pile[-2].value",
        ),
    ),
    Program(
        "inherited methods through super()",
        Swap(S, "self.shuffle_deck()", "super().shuffle_deck()"),
        Swap(S, "self.deal_card()", "super().deal_card()"),
    ),
    Program(
        "overrides that call super()",
        Define(
            S,
            "Snap.shuffle_deck",
            'def shuffle_deck(self):\n    self.console.show("Shuffling")\n    return super().shuffle_deck()',
        ),
        Define(
            T,
            "TwoPlayerSnap.play",
            'def play(self):\n    self.console.show("Begin")\n    return super().play()',
        ),
    ),
    Program(
        "catches the empty deck",
        Define(
            S,
            "Snap.play",
            """
        def play(self):
            self.shuffle_deck()
            try:
                while not self.is_snap():
                    self.take_turn()
            except IndexError:
                self.console.show("No more cards")
                return False
            self.on_snap()
            return True""",
        ),
    ),
    Program(
        "debug prints and pauses",
        Swap(
            S,
            "        return card",
            '        print("DEBUG", card)\n        __import__("time").sleep(1.5)\n        self.console.show(f"{len(self.get_deck())} left")\n        return card',
        ),
        Swap(J, "    return _VALUES", "    print(card)\n    return _VALUES"),
    ),
    Program(
        "turns by cycle",
        Swap(
            T, "self._turns_taken = 0", 'self._turns = __import__("itertools").cycle(self.players)'
        ),
        Swap(
            T,
            f"{WHOSE_TURN}\n        self._turns_taken += 1",
            "self.current_player = next(self._turns)",
        ),
    ),
    Program(
        "turns by flag",
        Swap(T, "self._turns_taken = 0", "self._second_next = False"),
        Swap(
            T,
            f"{WHOSE_TURN}\n        self._turns_taken += 1",
            "self.current_player = self.players[self._second_next]\n        self._second_next = not self._second_next",
        ),
    ),
    Program(
        "shouted names",
        Swap(T, "{player.name} wins!", "\\x1b[1m{player.name.upper()}\\x1b[0m WINS"),
    ),
    Program("timeout from the timer", Swap(X, "timeout=SECONDS_TO_SNAP", "timer.remaining")),
    Program(
        "no Timer in the game",
        Swap(X, "timer = Timer(SECONDS_TO_SNAP, self._clock)", "start = self._clock()"),
        Swap(X, "not timer.expired", "self._clock() - start <= 2"),
    ),
    Program(
        "match statement",
        Define(
            J,
            "small_hand",
            """
        def small_hand(hand, dealer):
            match hand:
                case 17 | 18 | 19 | 20:
                    return "S"
                case _ if hand > 11 and dealer < 7:
                    return "S"
            return "H" """,
        ),
    ),
    Program(
        "first_turn edited", Define(J, "first_turn", 'def first_turn(*cards):\n    return "W"')
    ),
    Program(
        "Mob derived at each roll",
        Define(
            F,
            "BlueMen.defend",
            """
        def defend(self, attack):
            self.defense_dice = Dice((self.strength + 3) // 4, 6)
            return super().defend(attack)""",
        ),
    ),
    Program(
        "abilities through hooks",
        Swap(
            H,
            "        return Defense(roll, damage)",
            "        return Defense(roll, damage, self._after_hit())\n\n    def _after_hit(self):\n        return None",
        ),
        Define(
            F,
            "HarryPotter.defend",
            """
        def _after_hit(self):
            if not self.is_alive and not self._has_revived:
                self._has_revived, self._strength = True, 20
                return "Hogwarts" """,
        ),
    ),
    Program(
        "coin after the die",
        Define(
            F,
            "Vampire.defend",
            """
        def defend(self, attack):
            before = self.strength
            defense = super().defend(attack)
            if self._roller.roll(2) == 2:
                return defense
            self._strength = before
            return Defense(defense.roll, 0, "Charm")""",
        ),
    ),
    Program(
        "no dice against a lethal attack",
        Swap(
            H,
            "roll = self.defense_dice.roll(self._roller)",
            "roll = 0 if attack.lethal else self.defense_dice.roll(self._roller)",
        ),
        Swap(H, "damage = self.strength", "damage = self.strength + 999"),
    ),
    Program(
        "Mob is named when it shrinks",
        Swap(
            F,
            "sides)\n        return defense",
            'sides)\n        return Defense(defense.roll, defense.damage, "Mob")',
        ),
    ),
    Program(
        "a round shown in one go",
        Swap(B, 'self._console.show("\\n".join(lines))', "self._told += lines"),
        Swap(
            B,
            "        self._strike(self._first,",
            "        self._told = []\n        self._strike(self._first,",
        ),
        Swap(
            B,
            "self._strike(self._second, self._first)",
            'self._strike(self._second, self._first)\n        self._console.show(" ".join(self._told))',
        ),
    ),
    Program(
        "menu with try and int",
        Swap(
            M,
            "            if reply in choices:\n                return int(reply)",
            "            try:\n                if 1 <= int(reply) <= highest:\n                    return int(reply)\n            except Exception:\n                pass",
        ),
    ),
    Program(
        "message and roster in the prompt",
        Swap(
            M,
            'self._console.show(f"Please type a number from 1 to {highest}.")',
            'prompt = "Try again. " + prompt',
        ),
        Swap(M, "            self._show_roster()\n", ""),
        Swap(
            M,
            'f"{player}, choose a fighter:"',
            'f"{player}: {list(enumerate((k.__name__ for k in self._roster), 1))}"',
        ),
    ),
    Program(
        "the matching card shown again",
        Swap(
            S,
            'self.console.show("SNAP! You win.")',
            'self.console.show("SNAP!")\n        self.console.show_card(self._face_up_pile[-2])\n        self.console.ask("Enter to finish")',
        ),
    ),
    Program(
        "its own private names on another object",
        Define(
            P,
            "Player.beats",
            "def beats(me, other):\n    return isinstance(other, Player) and me._wins > other._wins",
        ),
    ),
    Program("a main guard", Swap(M, "", 'if __name__ == "__main__":\n    input()')),
    Program(
        "a guard on the kind of an argument",
        Swap(
            B,
            "        attack = attacker.attack()",
            "        if not isinstance(attacker, Character):\n            raise TypeError(attacker)\n"
            "        attack = attacker.attack()",
        ),
    ),
]

# Full marks too, and a piece of advice that holds these words.
POOR_STYLE = {
    "every Player is a CardGame": Program(
        "Player extends the game",
        Swap(
            P, "class Player:", "from ..s2_dealing.dealing import CardGame\nclass Player(CardGame):"
        ),
    ),
    "what kind of object": Program(
        "a chain of name checks",
        Swap(
            B,
            "        if attack.ability:",
            '        if attacker.name == "Medusa":\n            lines.append("hiss")\n        if attack.ability:',
        ),
    ),
    "With polymorphism": Program(
        "a type check",
        Swap(
            B,
            "        if attack.ability:",
            '        from .fighters import Vampire\n        if isinstance(attacker, Vampire):\n            lines.append("flap")\n        if attack.ability:',
        ),
    ),
    "repeats CardGame.deal_card": Program(
        "a pasted method",
        Define(
            S,
            "Snap.deal_card",
            """
        def deal_card(self):
            from ..s2_dealing.dealing import EmptyDeckError
            if not self._deck_of_cards:
                raise EmptyDeckError("there are no cards left to deal")
            return self._deck_of_cards.pop(0)""",
        ),
    ),
    "repeats TwoPlayerSnap.declare_winner": Program(
        "a method's steps pasted",
        Swap(
            X,
            "self.declare_winner(self._other_player())",
            'other = self._other_player()\n            self.winner = other\n            other.record_win()\n            self.console.show(f"{other.name} takes it")',
        ),
    ),
    "already calculated in Character.defend": Program(
        "the damage rule pasted",
        Swap(
            B,
            "{defense.damage} damage",
            "{max(0, attack.roll - defense.roll - defender.armor)} damage",
        ),
    ),
    "private name": Program(
        "another object's private name",
        Swap(B, "{bar:░<20} {fighter.strength}", "{bar:░<20} {fighter._strength}"),
    ),
}
