"""Correct programs that differ from the reference in what the READMEs leave open."""

from .programs import (
    CARD,
    CHARACTER,
    DEALING,
    EVERYWHERE,
    FIGHTERS,
    GAME,
    SNAP,
    TIMED,
    TIMER,
    TWO_PLAYER,
    Edit,
)

PRIVATE_NAMES = "suit symbol name wins face_up_pile turns_taken clock deadline strength roller"

# By what a test that fails on it must have relied on.
DESIGNS = {
    "has other wording, and shows more texts": [
        Edit(CARD, 'f"{self.symbol}{self.suit}"', 'f"[{self.suit} {self.symbol}]"'),
        Edit(CARD, "__repr__", "_as_code"),
        Edit(CARD, 'f"{suit!r} is not a suit"', '"no"'),
        Edit(CARD, 'f"{symbol!r} is not a symbol"', '"no"'),
        Edit(DEALING, '"there are no cards left to deal"', ""),
        Edit(SNAP, "self.shuffle_deck()", 'self.shuffle_deck(); self.console.show("Go.")'),
        Edit(SNAP, "SNAP! You win.", "A pair."),
        Edit(SNAP, "The cards ran out with no snap.", "No more cards."),
        Edit(TWO_PLAYER, ", press Enter to turn a card.", ": Enter?"),
        Edit(TWO_PLAYER, "{player.name} wins!", "Well played, {player.name}."),
        Edit(TIMED, "A match! {self.current_player.name}, type snap:", "Quick, say the word:"),
        Edit(TIMED, "{self.current_player.name} missed it.", "Too bad."),
        Edit(FIGHTERS, "half the time, its Charm stops an attack.", "Charm"),
    ],
    "has other private names, and works out a hash in another way": [
        *(Edit(EVERYWHERE, f"self._{name}", f"self._my_{name}") for name in PRIVATE_NAMES.split()),
        Edit(CARD, "hash((self.suit, self.symbol))", "hash(self.symbol + self.suit)"),
        Edit(CARD, "return NotImplemented", "return False"),
        Edit(TIMER, "max(0, ", "max(0.0, "),
        Edit(TIMED, "timeout=SECONDS_TO_SNAP", "timeout=float(SECONDS_TO_SNAP)"),
    ],
    "builds, sorts and shuffles the deck in other ways, and rolls its dice in another order": [
        Edit(GAME, "in SUITS for symbol in SYMBOLS", "in SUITS[::-1] for symbol in SYMBOLS[::-1]"),
        Edit(DEALING, "key=lambda card: card.value)", "key=lambda card: (card.value, card.suit))"),
        Edit(
            DEALING,
            "random.shuffle(self._deck_of_cards)",
            "self._deck_of_cards = sorted(self._deck_of_cards, key=lambda _: random.random())",
        ),
        Edit(CHARACTER, "damage = self.strength\n", "roll, damage = 0, self.strength + 100\n"),
        Edit(FIGHTERS, "roll=0, damage=0", "roll=self.defense_dice.roll(self._roller), damage=0"),
    ],
}
