"""Slips that the first release misread, or of which it showed only the symptom."""

from .program import Define, Swap, mistake

C, G, D, S = "card.py", "card_game.py", "dealing.py", "snap.py"
P, T, X = "player.py", "two_player_snap.py", "timer.py"
K, F, M, J = "character.py", "fighters.py", "menu.py", "strategy.py"
BUILD = "cards = [Card(suit, symbol) for suit in SUITS for symbol in SYMBOLS]"
EQUAL = "self.suit == other.suit and self.symbol == other.symbol"
DEAL = "return self._deck_of_cards.pop(0)"
WHOSE_TURN = "self.current_player = self.players[self._turns_taken % 2]"
FOREIGN, BARE = "word-from-another-language", "or-with-a-bare-value"

MISTAKES = [
    mistake("this for self", FOREIGN, Swap(C, "self._suit = suit", "this._suit = suit")),
    mistake("null", FOREIGN, Swap(G, "cards is None", "cards == null")),
    mistake("push", FOREIGN, Swap(S, "_pile.append(", "_pile.push(")),
    mistake("length", FOREIGN, Swap(S, "len(self._face_up_pile)", "self._face_up_pile.length")),
    mistake("constructor", "misspelt-special-method", Swap(P, "def __init__", "def constructor")),
    mistake("super(...)", "misused-super", Swap(S, "super().__init__(", "super(")),
    mistake("console.log", "wrong-kind-of-object", Swap(S, 'show("SNAP', 'log("SNAP')),
    mistake("self == other", "endless-recursion", Swap(C, EQUAL, "self == other")),
    mistake(
        "deck started again for each suit",
        "started-again-in-a-loop",
        Swap(
            G,
            BUILD,
            "for suit in SUITS:\n                cards = []\n                for symbol in SYMBOLS:\n                    cards.append(Card(suit, symbol))",
        ),
    ),
    mistake(
        "a list of lists",
        "wrong-function",
        Swap(
            G,
            BUILD,
            "cards = []\n            for suit in SUITS:\n                cards.append([Card(suit, symbol) for symbol in SYMBOLS])",
        ),
    ),
    mistake(
        "a list compared with 0",
        "empty-or-none",
        Swap(D, "if not self._deck_of_cards", "if self._deck_of_cards == 0"),
    ),
    mistake(
        "key=card.value", "key-is-not-a-function", Swap(D, "lambda card: card.value", "card.value")
    ),
    mistake(
        "key=Card.value", "key-is-not-a-function", Swap(D, "lambda card: card.value", "Card.value")
    ),
    mistake(
        "two methods of one name", "defined-twice", Swap(D, "def shuffle_deck", "def deal_card")
    ),
    mistake(
        "time runs backwards",
        "wrong-order",
        Swap(X, "self._clock() > self._deadline", "self._deadline - self._clock() > 0"),
    ),
    mistake(
        "start read as a default",
        "default-made-once",
        Swap(X, "= time.monotonic)", "= time.monotonic, start=time.monotonic())"),
        Swap(X, "clock() + seconds", "start + seconds"),
    ),
    mistake(
        "its own attack", "wrong-name", Swap(K, "attack.roll - roll", "self.attack().roll - roll")
    ),
    mistake(
        "min for max", "wrong-function", Swap(K, "max(0, self.strength", "min(0, self.strength")
    ),
    mistake(
        "fighter's class not called",
        "class-used-for-an-object",
        Swap(M, "[number - 1](self._roller)", "[number - 1]"),
    ),
    mistake("reply stays text", "text-or-number", Swap(M, "return int(reply)", "return reply")),
    mistake(
        "battle never played",
        "result-thrown-away",
        Swap(M, "self._console).play()", "self._console)"),
    ),
    mistake("pop[0]", "square-brackets-for-a-call", Swap(D, ".pop(0)", ".pop[0]")),
    mistake(
        "attack - roll", "object-for-attribute", Swap(K, "attack.roll - roll", "attack - roll")
    ),
    mistake(
        "Player of a player",
        "step-too-many",
        Swap(T, "self.current_player = first", "self.current_player = Player(first)"),
    ),
    mistake(
        "a name for the player",
        "attribute-for-object",
        Swap(T, "winner(self.current_player)", "winner(self.current_player.name)"),
    ),
    mistake(
        "kept under the raise",
        "line-never-runs",
        Swap(P, "        self._name = ", "            self._name = "),
    ),
    mistake(
        "pop after the return",
        "line-never-runs",
        Swap(D, DEAL, "return self._deck_of_cards[0]\n        self._deck_of_cards.pop(0)"),
    ),
    mistake("no f", "braces-without-an-f", Swap(T, 'f"{player.name} wins', '"{player.name} wins')),
    mistake("no comma", "missing-comma", Swap(C, '"6", "7"', '"6" "7"')),
    mistake(
        "or between the nouns",
        BARE,
        Swap(C, "if suit not in SUITS:", "if suit or symbol not in SUITS or SYMBOLS:"),
    ),
    mistake(
        "and between the nouns",
        BARE,
        Swap(C, EQUAL, "self.suit and self.symbol == other.suit and other.symbol"),
    ),
    mistake(
        "the wider test first",
        "branch-never-taken",
        Define(
            F,
            "BlueMen.defend",
            """
        def defend(self, attack):
            defense = super().defend(attack)
            if self.strength <= 8:
                self.defense_dice = Dice(2, 6)
            elif self.strength <= 4:
                self.defense_dice = Dice(1, 6)
            return defense""",
        ),
    ),
    mistake(
        "a second if undoes the first",
        "second-if-undoes-the-first",
        Swap(
            T,
            WHOSE_TURN,
            "a, b = self.players\n        if self._turns_taken:\n            if self.current_player is a:\n                self.current_player = b\n            if self.current_player is b:\n                self.current_player = a",
        ),
    ),
    mistake(
        "else inside the loop",
        "return-inside-a-loop",
        Swap(
            S,
            "                return True\n",
            "                return True\n            else:\n                return False\n",
        ),
    ),
    mistake(
        "_win for _wins",
        "attribute-never-read",
        Swap(P, "self._wins += 1", "self._win = self._wins + 1"),
    ),
    mistake(
        "defense for defend",
        "misnamed-override",
        Swap(
            F,
            "def defend(self, attack: Attack) -> Defense:\n        if self._roller",
            "def defense(self, attack):\n        if self._roller",
        ),
    ),
    mistake(
        "the class for the console",
        "wrong-name",
        Swap(S, "self.console = console", "self.console = Console"),
    ),
    mistake(
        "a counter named like the parent's list",
        "parents-attribute-replaced",
        Swap(T, "self._turns_taken = 0", "self._face_up_pile = 0"),
        Swap(T, "self._turns_taken % 2", "self._face_up_pile % 2"),
        Swap(T, "self._turns_taken += 1", "self._face_up_pile += 1"),
    ),
    mistake(
        "Card(symbol, suit)",
        "arguments-swapped",
        Swap(G, "Card(suit, symbol)", "Card(symbol, suit)"),
    ),
    mistake(
        "Defense(damage, roll)",
        "arguments-swapped",
        Swap(K, "Defense(roll, damage)", "Defense(damage, roll)"),
    ),
    mistake(
        "total = for total +=",
        "replaced-in-a-loop",
        Swap(
            "dice.py",
            "return sum(roller.roll(self.sides) for _ in range(self.count))",
            "total = 0\n        for _ in range(self.count):\n            total = roller.roll(self.sides)\n        return total",
        ),
    ),
    mistake(
        "attacks twice",
        "parent-called-twice",
        Swap(F, "        return attack\n", "        return super().attack()\n"),
    ),
    mistake("12 == attack", "object-for-attribute", Swap(F, "attack.roll == 12", "12 == attack")),
    mistake(
        "card2 + card1",
        "wrong-value",
        Swap(J, "return parse_card(card1) + parse_card(card2) ==", "return card2 + card1 =="),
    ),
]
