"""Mistakes that could be made in any stage."""

from .program import Define, Swap, mistake, remove

C, G, D, S = "card.py", "card_game.py", "dealing.py", "snap.py"
P, T, F = "player.py", "two_player_snap.py", "fighters.py"
SPECIAL, NOT_CALLED = "misspelt-special-method", "method-not-called"

MISTAKES = [
    mistake("_init_", SPECIAL, Swap(C, "def __init__", "def _init_")),
    mistake("__int__", SPECIAL, Swap(G, "def __init__", "def __int__")),
    mistake("_init_ in a subclass", SPECIAL, Swap(S, "def __init__", "def _init_")),
    mistake("__innit__", SPECIAL, Swap("timer.py", "def __init__", "def __innit__")),
    mistake(
        "_init_ in a fighter",
        SPECIAL,
        Swap(
            F,
            'def __init__(self, roller: Roller | None = None) -> None:\n        super().__init__("Medusa"',
            'def _init_(self, roller=None):\n        super().__init__("Medusa"',
        ),
    ),
    mistake("_str_", SPECIAL, Swap(C, "def __str__", "def _str_"), remove(C, "Card.__repr__")),
    mistake(
        "__string__",
        SPECIAL,
        Swap(P, "def __str__", "def __string__"),
        remove(P, "Player.__repr__"),
    ),
    mistake("_eq_", SPECIAL, Swap(C, "def __eq__", "def _eq_")),
    mistake(
        "no self parameter", "self-missing-from-signature", Swap(G, "get_deck(self)", "get_deck()")
    ),
    mistake(
        "no self before the parameters",
        "self-missing-from-signature",
        Swap("dice.py", "roll(self, roller", "roll(roller"),
    ),
    mistake(
        "no self in a constructor",
        "self-missing-from-signature",
        Swap(P, "__init__(self, name", "__init__(name"),
    ),
    mistake(
        "no self in a property", "self-missing-from-signature", Swap(C, "value(self)", "value()")
    ),
    mistake(
        "no self before an attribute",
        "self-missing-before-a-name",
        Swap(D, "return self._deck_of_cards.pop(0)", "return _deck_of_cards.pop(0)"),
    ),
    mistake(
        "no self before a method",
        "self-missing-before-a-name",
        Swap(S, "self.shuffle_deck()", "shuffle_deck()"),
    ),
    mistake(
        "no self in +=", "self-missing-before-a-name", Swap(P, "self._wins += 1", "_wins += 1")
    ),
    mistake(
        "attribute set as a local",
        "assigned-to-a-local",
        Swap(C, "self._suit = suit", "_suit = suit"),
    ),
    mistake(
        "winner set as a local",
        "assigned-to-a-local",
        Swap(T, "self.winner = player", "winner = player"),
    ),
    mistake("shuffle not called", NOT_CALLED, Swap(S, "self.shuffle_deck()", "self.shuffle_deck")),
    mistake("is_snap not called", NOT_CALLED, Swap(S, "if self.is_snap():", "if self.is_snap:")),
    mistake(
        "get_deck not called",
        NOT_CALLED,
        Swap(
            D,
            "random.shuffle(self._deck_of_cards)\n        return self.get_deck()",
            "random.shuffle(self._deck_of_cards)\n        return self.get_deck",
        ),
    ),
    mistake(
        "record_win not called", NOT_CALLED, Swap(T, "player.record_win()", "player.record_win")
    ),
    mistake("lower not called", NOT_CALLED, Swap("timed_snap.py", ".lower()", ".lower")),
    mistake(
        "prompt not called", NOT_CALLED, Swap(S, "ask(self.turn_prompt())", "ask(self.turn_prompt)")
    ),
    mistake(
        "@property forgotten", "property-not-marked", Swap(P, "@property\n    def wins", "def wins")
    ),
    mistake(
        "a property is called",
        "property-called",
        Swap("timed_snap.py", "timer.expired", "timer.expired()"),
    ),
    mistake("camelCase method", "misnamed-member", Swap(D, "def deal_card", "def dealCard")),
    mistake(
        "camelCase function",
        "misnamed-member",
        Swap("strategy.py", "def small_hand", "def smallHand"),
    ),
    mistake(
        "camelCase override", "misnamed-override", Swap(T, "def turn_prompt", "def turnPrompt")
    ),
    mistake(
        "camelCase attribute",
        "misnamed-member",
        Swap(G, "self._deck_of_cards = list", "self._deckOfCards = list"),
    ),
    mistake(
        "British armour",
        "misnamed-member",
        Swap("character.py", "self.armor = armor", "self.armour = armor"),
    ),
    mistake(
        "print in __str__",
        "nothing-returned",
        Swap(C, 'return f"{self.symbol}{self.suit}"', 'print(f"{self.symbol}{self.suit}")'),
    ),
    mistake(
        "print in a function",
        "nothing-returned",
        Swap("strategy.py", "return _VALUES.get(card, 0)", "print(_VALUES.get(card, 0))"),
    ),
    mistake(
        "print in deal_card",
        "nothing-returned",
        Swap(D, "return self._deck_of_cards.pop(0)", "print(self._deck_of_cards.pop(0))"),
    ),
    mistake(
        "print in describe",
        "nothing-returned",
        Swap(F, 'return f"{self.name}: a big sword and no tricks."', "print(self.name)"),
    ),
    mistake(
        "a branch with no return",
        "nothing-returned",
        Swap(S, 'no snap.")\n        return False', 'no snap.")'),
    ),
    mistake(
        "property reads itself",
        "endless-recursion",
        Swap(C, "return self._suit", "return self.suit"),
    ),
    mistake(
        "override calls itself",
        "endless-recursion",
        Swap(T, "super().take_turn()", "self.take_turn()"),
    ),
    mistake(
        "assigns to its own property",
        "assigned-to-a-property",
        Swap(P, "self._wins += 1", "self.wins += 1"),
    ),
    mistake(
        "Snap skips super().__init__",
        "parent-not-set-up",
        Swap(S, 'super().__init__("Snap", cards)', "pass"),
    ),
    mistake(
        "TimedSnap skips super().__init__",
        "parent-not-set-up",
        Swap("timed_snap.py", "super().__init__(console, first, second, cards)", "pass"),
    ),
    mistake(
        "super without brackets", "misused-super", Swap(S, "super().__init__", "super.__init__")
    ),
    mistake(
        "self passed through super",
        "misused-super",
        Swap(T, "super().__init__(console", "super().__init__(self, console"),
    ),
    mistake(
        "take_turn drops the card",
        "parent-result-dropped",
        Swap(T, "return super().take_turn()", "super().take_turn()"),
    ),
    mistake(
        "defend drops the Defense",
        "parent-result-dropped",
        Swap(F, "return super().defend(attack)", "super().defend(attack)"),
    ),
    mistake(
        "__deck from a subclass",
        "private-name-in-a-subclass",
        Swap(D, "random.shuffle(self._deck_of_cards)", "random.shuffle(self.__deck_of_cards)"),
    ),
    mistake(
        "__roller from a subclass",
        "private-name-in-a-subclass",
        Swap("character.py", "self._roller = R", "self.__roller = R"),
        Swap("character.py", "attack_dice.roll(self._roller)", "attack_dice.roll(self.__roller)"),
        Swap("character.py", "defense_dice.roll(self._roller)", "defense_dice.roll(self.__roller)"),
        Swap(F, "self._roller", "self.__roller"),
    ),
    mistake("random not imported", "undefined-name", Swap(D, "import random\n", "")),
    mistake(
        "error returned",
        "error-not-raised",
        Swap(D, "raise EmptyDeckError(", "return EmptyDeckError("),
    ),
    mistake(
        "method left outside its class",
        "method-outside-its-class",
        remove(G, "CardGame.get_deck"),
        Define(G, "get_deck", "def get_deck(self):\n    return list(self._deck_of_cards)"),
    ),
    mistake("method missing", "missing-member", remove(P, "Player.record_win")),
    mistake(
        "no default for cards",
        "wrong-parameters",
        Swap(G, "cards: list[Card] | None = None", "cards"),
    ),
    mistake("describe missing", "abstract-method-not-written", remove(F, "Vampire.describe")),
    mistake(
        "marker left in",
        "marker-left-in",
        Swap(
            P,
            "self._wins += 1",
            'self._wins += 1\n        raise NotImplementedError("Task 4.2: Count wins")',
        ),
    ),
    mistake("input() in a method", "input-in-a-method", Swap(S, "self.console.ask(", "input(")),
    mistake(
        "exit() to quit",
        "exit-in-a-method",
        Swap(
            "menu.py",
            'self._console.ask("Press Enter to go on.")',
            'self._console.ask("Press Enter to go on.")\n        exit()',
        ),
    ),
    mistake(
        "stray comma", "stray-comma", Swap(C, "self._symbol = symbol", "self._symbol = symbol,")
    ),
    mistake(
        "return inside the loop",
        "return-inside-a-loop",
        Swap(
            S,
            '        self.console.show("The cards ran out with no snap.")\n        return False',
            "            return False",
        ),
    ),
    mistake(
        "method called on the class",
        "class-used-for-an-object",
        Swap(S, "self.console.ask(", "Console.ask("),
    ),
    mistake(
        "class kept for an object",
        "class-used-for-an-object",
        Swap("character.py", "RandomRoller() if", "RandomRoller if"),
    ),
    mistake(
        "name read from a class",
        "class-used-for-an-object",
        Swap("menu.py", "fighter = kind(self._roller)", "fighter = kind"),
    ),
    mistake(
        "frozen move changed",
        "frozen-object-changed",
        Swap(F, "if attack.roll == 12:", "if attack.roll == 12:\n            attack.lethal = True"),
    ),
    mistake(
        "attribute never set",
        "missing-member",
        Swap(S, "while self._deck_of_cards:", "while self.cards:"),
    ),
    mistake(
        "clock called too early",
        "property-called",
        Swap("timed_snap.py", "self._clock = clock", "self._clock = clock()"),
    ),
    mistake(
        "turn not called, so no end", NOT_CALLED, Swap(S, "self.take_turn()", "self.take_turn")
    ),
    mistake(
        "print in one branch",
        "nothing-returned",
        Swap(
            "strategy.py",
            "dealer_score >= 10:\n        return STAND",
            "dealer_score >= 10:\n        print(STAND)",
        ),
    ),
]
