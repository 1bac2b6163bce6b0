"""Mistakes in stages 1 and 2."""

from .program import Define, Swap, mistake, remove

C, G, D = "card.py", "card_game.py", "dealing.py"
BUILD = "cards = [Card(suit, symbol) for suit in SUITS for symbol in SYMBOLS]"
VALUE = "return SYMBOLS.index(self.symbol) + 2"
EQUAL = "self.suit == other.suit and self.symbol == other.symbol"
DEAL = "return self._deck_of_cards.pop(0)"
BY_NUMBER = "self._deck_of_cards.sort(key=lambda card: card.value)"
SUIT_KEY = "(SUIT_ORDER.index(card.suit), card.value)"
SHUFFLE = "random.shuffle(self._deck_of_cards)"
GUARD = 'raise EmptyDeckError("there are no cards left to deal")'

MISTAKES = [
    mistake(
        "deck is a class attribute",
        "state-on-the-class",
        Swap(G, "    def __init__", "    _deck_of_cards = []\n\n    def __init__"),
        Swap(G, "self._deck_of_cards = list(cards)", "self._deck_of_cards.extend(cards)"),
    ),
    mistake(
        "deck assigned to the class",
        "state-on-the-class",
        Swap(G, "self._deck_of_cards = ", "CardGame._deck_of_cards = "),
    ),
    mistake(
        "one full deck for all",
        "state-on-the-class",
        Swap(
            G,
            "self._deck_of_cards = list(cards)",
            "self._deck_of_cards = cards if cards is DECK else list(cards)",
        ),
        Swap(G, BUILD, "cards = DECK"),
        Swap(G, "", BUILD.replace("cards", "DECK")),
    ),
    mistake("deck left empty", "wrong-value", Swap(G, BUILD, "cards = []")),
    mistake(
        "deck of tuples",
        "wrong-value",
        Swap(G, "[Card(suit, symbol)", "[(suit, symbol)"),
    ),
    mistake("deck without aces", "step-too-many", Swap(G, "in SYMBOLS]", "in SYMBOLS[:-1]]")),
    mistake("name dropped", "step-is-missing", Swap(G, "self.name = name", "pass")),
    mistake("name fixed", "fixed-value", Swap(G, "self.name = name", 'self.name = ""')),
    mistake(
        "empty list means a full deck",
        "empty-or-none",
        Swap(G, "if cards is None", "if not cards"),
    ),
    mistake("given list kept", "list-not-copied", Swap(G, "= list(cards)", "= cards")),
    mistake("given cards reversed", None, Swap(G, "= list(cards)", "= cards[::-1]")),
    mistake(
        "get_deck leaks",
        "list-not-copied",
        Swap(G, "return list(self._deck_of_cards)", "return self._deck_of_cards"),
    ),
    mistake("get_deck gives a tuple", None, Swap(G, "return list(self", "return tuple(self")),
    mistake("ace is 1", "wrong-number", Swap(C, VALUE, f'{VALUE} if self.symbol != "A" else 1')),
    mistake("values from 0", "term-is-missing", Swap(C, " + 2", "")),
    mistake(
        "value as text",
        "step-too-many",
        Swap(C, VALUE, "return str(SYMBOLS.index(self.symbol) + 2)"),
    ),
    mistake(
        "court cards worth 10",
        "step-too-many",
        Swap(C, VALUE, "return min(10, SYMBOLS.index(self.symbol) + 2)"),
    ),
    mistake(
        "symbols 11 to 14",
        "wrong-item",
        Swap(C, '"J", "Q", "K", "A")', '"11", "12", "13", "14")'),
    ),
    mistake(
        "deck built from 11 to 14",
        "wrong-value",
        Swap(G, "for symbol in SYMBOLS]", "for symbol in map(str, range(2, 15))]"),
    ),
    mistake("no __str__", "not-overridden", remove(C, "Card.__str__"), remove(C, "Card.__repr__")),
    mistake(
        "no f before the string",
        "braces-without-an-f",
        Swap(C, 'return f"{self.symbol}', 'return "{self.symbol}'),
    ),
    mistake(
        "text shows the value",
        "wrong-attribute",
        Swap(C, 'f"{self.symbol}{self.suit}"', 'f"{self.value}{self.suit}"'),
    ),
    mistake("__eq__ always true", "eq-needs-only-one-match", Swap(C, EQUAL, "True")),
    mistake(
        "__eq__ by value only",
        "eq-needs-only-one-match",
        Swap(C, EQUAL, "self.value == other.value"),
    ),
    mistake(
        "__eq__ with is",
        "same-object-or-equal",
        Swap(C, "self.symbol == other.symbol", "self.symbol is other.symbol"),
    ),
    mistake("no __eq__", "not-overridden", remove(C, "Card.__eq__"), remove(C, "Card.__hash__")),
    mistake("no __hash__", "eq-without-hash", remove(C, "Card.__hash__")),
    mistake(
        "hash by identity",
        "hash-differs-for-equal-cards",
        Swap(C, "hash((self.suit, self.symbol))", "id(self)"),
    ),
    mistake(
        "suit can be assigned",
        "writable-attribute",
        remove(C, "Card.suit"),
        Swap(C, "self._suit = ", "self.suit = "),
    ),
    mistake(
        "value can be assigned",
        "writable-attribute",
        remove(C, "Card.value"),
        Swap(
            C,
            "self._suit = suit",
            "self._suit = suit\n        self.value = SYMBOLS.index(symbol) + 2",
        ),
    ),
    mistake(
        "setter ignores the value silently",
        "writable-attribute",
        Swap(
            C,
            "    def __str__",
            "    @value.setter\n    def value(self, new):\n        pass\n\n    def __str__",
        ),
    ),
    mistake(
        "suit kept on the class", "state-on-the-class", Swap(C, "self._suit = ", "Card._suit = ")
    ),
    mistake("suit not checked", "step-is-missing", Swap(C, "if suit not in SUITS", "if False")),
    mistake(
        "suit checked in a string",
        "text-for-items",
        Swap(C, "not in SUITS", 'not in "♥♣♦♠"'),
    ),
    mistake(
        "refused only if both are bad",
        "test-too-many",
        Swap(C, "if suit not in SUITS", "if suit not in SUITS and symbol not in SYMBOLS"),
        Swap(C, "if symbol not in SYMBOLS:", "if False:"),
    ),
    mistake(
        "raises Exception",
        "wrong-kind-of-exception",
        Swap(C, 'ValueError(f"{symbol', 'Exception(f"{symbol'),
    ),
    mistake(
        "deal leaves the card",
        "card-stays-in-the-deck",
        Swap(D, DEAL, "return self._deck_of_cards[0]"),
    ),
    mistake(
        "deal pops a copy", "card-stays-in-the-deck", Swap(D, DEAL, "return self.get_deck().pop(0)")
    ),
    mistake("deal from the bottom", "wrong-position", Swap(D, ".pop(0)", ".pop()")),
    mistake(
        "remove(0)",
        "remove-for-pop",
        Swap(
            D,
            DEAL,
            "card = self._deck_of_cards[0]\n        self._deck_of_cards.remove(0)\n        return card",
        ),
    ),
    mistake("return remove(0)", "remove-for-pop", Swap(D, ".pop(0)", ".remove(0)")),
    mistake(
        "deal returns the second card",
        "removes-before-looking",
        Swap(D, DEAL, "del self._deck_of_cards[0]\n        return self._deck_of_cards[0]"),
    ),
    mistake("no guard on an empty deck", "step-is-missing", Swap(D, GUARD, "pass")),
    mistake("None from an empty deck", "message-for-an-error", Swap(D, GUARD, "return None")),
    mistake("EmptyDeckError is no IndexError", None, Swap(D, "(IndexError)", "(Exception)")),
    mistake(
        "does not extend stage 1",
        "wrong-parent",
        Swap(D, "CardGame(card_game.CardGame)", "CardGame"),
    ),
    mistake(
        "deck = deck.sort()",
        "none-from-changing-in-place",
        Swap(D, BY_NUMBER, f"self._deck_of_cards = {BY_NUMBER}"),
    ),
    mistake(
        "deck = random.shuffle(deck)",
        "none-from-changing-in-place",
        Swap(D, SHUFFLE, f"self._deck_of_cards = {SHUFFLE}"),
    ),
    mistake(
        "sort stores nothing",
        "new-order-is-not-stored",
        Swap(D, BY_NUMBER, "return sorted(self._deck_of_cards, key=lambda card: card.value)"),
    ),
    mistake(
        "shuffle stores nothing",
        "new-order-is-not-stored",
        Swap(D, SHUFFLE, "return random.sample(self._deck_of_cards, len(self._deck_of_cards))"),
    ),
    mistake(
        "sort returns nothing",
        "nothing-returned",
        Swap(D, f"{BY_NUMBER}\n        return self.get_deck()", BY_NUMBER),
    ),
    mistake(
        "sort leaks the deck",
        "list-not-copied",
        Swap(
            D,
            f"{BY_NUMBER}\n        return self.get_deck()",
            f"{BY_NUMBER}\n        return self._deck_of_cards",
        ),
    ),
    mistake(
        "sort with no key",
        "items-cannot-be-compared",
        Swap(D, BY_NUMBER, "self._deck_of_cards.sort()"),
    ),
    mistake("highest first", "wrong-operator", Swap(D, "card: card.value)", "card: -card.value)")),
    mistake(
        "symbols sorted as text",
        "wrong-attribute",
        Swap(D, "card: card.value)", "card: card.symbol)"),
    ),
    mistake(
        "suit sort ignores value",
        "suit-sort-ignores-value",
        Swap(D, SUIT_KEY, "SUIT_ORDER.index(card.suit)"),
    ),
    mistake(
        "suits sorted as text", "suits-sorted-as-text", Swap(D, SUIT_KEY, "(card.suit, card.value)")
    ),
    mistake(
        "value before suit",
        "wrong-order",
        Swap(D, SUIT_KEY, "(card.value, SUIT_ORDER.index(card.suit))"),
    ),
    mistake(
        "suit sort builds a new deck",
        "deck-is-rebuilt",
        Swap(
            D,
            f"self._deck_of_cards.sort(key=lambda card: {SUIT_KEY})",
            'self._deck_of_cards = card_game.CardGame("").get_deck()',
        ),
    ),
    mistake(
        "shuffle reverses",
        "shuffle-only-cuts-or-reverses",
        Swap(D, SHUFFLE, "self._deck_of_cards.reverse()"),
    ),
    mistake(
        "shuffle cuts",
        "shuffle-only-cuts-or-reverses",
        Swap(
            D,
            SHUFFLE,
            "cut = random.randint(0, len(self._deck_of_cards))\n        self._deck_of_cards = self._deck_of_cards[cut:] + self._deck_of_cards[:cut]",
        ),
    ),
    mistake(
        "shuffle seeds itself",
        "argument-too-many",
        Swap(D, SHUFFLE, "random.Random(7).shuffle(self._deck_of_cards)"),
    ),
    mistake(
        "every card must move",
        "random-range",
        Define(
            D,
            "CardGame.shuffle_deck",
            """
        def shuffle_deck(self):
            deck = self._deck_of_cards
            for i in range(len(deck) - 1, 0, -1):
                j = random.randrange(i)
                deck[i], deck[j] = deck[j], deck[i]
            return self.get_deck()""",
        ),
    ),
    mistake(
        "only the top is shuffled",
        None,
        Swap(
            D,
            SHUFFLE,
            "top = self._deck_of_cards[:20]\n        random.shuffle(top)\n        self._deck_of_cards[:20] = top",
        ),
    ),
    mistake(
        "shuffle repeats cards",
        None,
        Swap(
            D,
            SHUFFLE,
            "self._deck_of_cards = [random.choice(self._deck_of_cards) for _ in self._deck_of_cards]",
        ),
    ),
    mistake(
        "a copy is shuffled",
        "works-on-a-copy",
        Swap(D, SHUFFLE, "random.shuffle(self.get_deck())"),
    ),
    mistake(
        "deal takes the second card", None, Swap(D, ".pop(0)", ".pop(len(self._deck_of_cards) > 1)")
    ),
]
