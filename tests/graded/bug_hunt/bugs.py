"""The planted bugs. It is more fun to write your tests before you read this."""

from typing import NamedTuple

from .programs import CARD, CHARACTER, DEALING, FIGHTERS, GAME, TIMED, TIMER, TWO_PLAYER, Edit


class Bug(NamedTuple):
    task: str
    name: str
    noticed: str  # what a player would notice
    edits: tuple[Edit, ...]


def bug(task, name, noticed, module, *texts):
    """`texts` are what to replace and what to put there, in turn."""
    pairs = zip(texts[::2], texts[1::2], strict=True)
    return Bug(task, name, noticed, tuple(Edit(module, old, new) for old, new in pairs))


VALUE = "return SYMBOLS.index(self.symbol) + 2"
BY_NUMBER = "key=lambda card: card.value)"
SHUFFLE = "random.shuffle(self._deck_of_cards)"
COIN = "if self._roller.roll(2) == 1:"

# fmt: off
BUGS = [
    bug("10.2", "ace_is_low", "an ace is worth less than a 2",
        CARD, VALUE, VALUE + ' if self.symbol != "A" else 1'),
    bug("10.2", "pictures_are_equal", "a jack, a queen and a king are all worth the same as a 10",
        CARD, VALUE, VALUE + ' if self.symbol not in ("J", "Q", "K") else 10'),
    bug("10.2", "numbers_are_low", "each card from 2 to 10 is worth 1 less than its number",
        CARD, VALUE, VALUE + " - self.symbol.isdigit()"),
    bug("10.2", "text_has_no_symbol", "when a card is printed, you can see only its suit",
        CARD, 'f"{self.symbol}{self.suit}"', "self.suit"),
    bug("10.2", "text_has_no_suit", "when a card is printed, you cannot see its suit",
        CARD, 'f"{self.symbol}{self.suit}"', "self.symbol"),

    bug("10.3", "any_suit", "there can be a queen of bananas",
        CARD, "if suit not in SUITS:", "if False:"),
    bug("10.3", "any_symbol", "there can be a 15 of hearts",
        CARD, "if symbol not in SYMBOLS:", "if False:"),
    bug("10.3", "wrong_kind_of_error", "a wrong card raises an error that is not a ValueError",
        CARD, "raise ValueError(", "raise LookupError("),
    bug("10.3", "card_can_be_changed", "a player can change a 2 into an ace",
        CARD, "@property", "@cached_property",
        "class Card:", "from functools import cached_property\nclass Card:"),
    bug("10.3", "equal_without_the_suit", "the queen of hearts is equal to the queen of spades",
        CARD, "self.suit == other.suit and ", ""),
    bug("10.3", "equal_without_the_symbol", "any two hearts are equal",
        CARD, " and self.symbol == other.symbol", ""),
    bug("10.3", "equal_cards_hash_apart", "a set of cards can hold the same card twice",
        CARD, "hash((self.suit, self.symbol))", "KEPT.append(self) or id(self)",
        "class Card:", "KEPT = []\nclass Card:"),

    bug("10.4", "deals_from_the_bottom", "the dealer deals from the bottom of the deck",
        DEALING, ".pop(0)", ".pop()"),
    bug("10.4", "dealt_card_stays", "the same card is dealt again and again",
        DEALING, ".pop(0)", "[0]"),
    bug("10.4", "empty_deck_deals_none", "an empty deck deals nothing, and the game is not told",
        DEALING, "raise EmptyDeckError(", "return None and ("),
    bug("10.4", "empty_deck_raises_another_error", "an empty deck raises the wrong kind of error",
        DEALING, "raise EmptyDeckError(", "raise IndexError("),
    bug("10.4", "real_deck_is_handed_out", "whoever looks at the deck can take cards out of it",
        GAME, "return list(self._deck_of_cards)", "return self._deck_of_cards"),

    bug("10.5", "sorted_as_text", "after sorting, the 10s come first and the aces before the jacks",
        DEALING, BY_NUMBER, "key=lambda card: card.symbol)"),
    bug("10.5", "suits_in_the_wrong_order", "after sorting into suits, diamonds come before clubs",
        DEALING, "SUIT_ORDER.index(", '"♥♦♣♠".index('),
    bug("10.5", "sort_is_not_kept", "the sorted cards look right, but are dealt in the old order",
        DEALING, "self._deck_of_cards.sort(", "return sorted(self._deck_of_cards, "),
    bug("10.5", "shuffle_does_nothing", "after a shuffle, the cards come in the same order",
        DEALING, SHUFFLE, "pass"),
    bug("10.5", "shuffle_loses_a_card", "after a shuffle, a card is missing",
        DEALING, SHUFFLE, SHUFFLE + "; del self._deck_of_cards[max(2, len(self.get_deck()) - 1):]"),
    bug("10.5", "shuffle_copies_a_card", "after a shuffle, one card is there in place of another",
        DEALING, SHUFFLE, SHUFFLE + "; self._deck_of_cards[:1] = self._deck_of_cards[-1:]"),

    bug("10.6", "time_left_stands_still", "the seconds left stay the same, until the time is up",
        TIMER, "self._clock = clock", "self._clock, self._seconds = clock, seconds",
        "max(0, self._deadline - self._clock())",
        "self._seconds if self._clock() < self._deadline else 0"),
    bug("10.6", "time_left_goes_negative", "a slow player is told that -1 seconds are left",
        TIMER, "max(0, ", "("),
    bug("10.6", "expires_on_the_dot", "a player who takes exactly 2 seconds is called too late",
        TIMER, "self._clock() > self._deadline", "self._clock() >= self._deadline"),
    bug("10.6", "never_expires", "the time is never up, however long a player takes",
        TIMER, "self._clock() > self._deadline", "False"),

    bug("10.7", "late_snap_wins", "Quill types snap after 3 seconds, and still wins",
        TIMED, " and not timer.expired", ""),
    bug("10.7", "any_word_wins", "Quill quickly types banana, and wins",
        TIMED, 'reply.strip().lower() == "snap" and ', ""),
    bug("10.7", "capitals_lose", "Quill has Caps Lock on, and loses",
        TIMED, ".lower()", ""),
    bug("10.7", "spaces_lose", "Quill types snap and a space, and loses",
        TIMED, ".strip()", ""),
    bug("10.7", "win_is_not_recorded", "Quill wins game after game, but the score stays 0 to 0",
        TWO_PLAYER, "player.record_win()", "pass"),
    bug("10.7", "no_timeout", "after a match, the game waits for a reply for ever",
        TIMED, ", timeout=SECONDS_TO_SNAP", ""),

    bug("10.8", "small_attack_die", "the Vampire never attacks with more than 6",
        FIGHTERS, "Dice(1, 12)", "Dice(1, 6)"),
    bug("10.8", "armor_is_ignored", "every wound is 1 point deeper than it should be",
        CHARACTER, " - roll - self.armor)", " - roll)"),
    bug("10.8", "wounds_cost_no_strength", "the Vampire loses no strength until an attack kills it",
        CHARACTER, "max(0, self.strength - damage)", "self.strength * (damage < self.strength)"),
    bug("10.8", "weak_attack_heals", "a very weak attack makes the Vampire stronger",
        CHARACTER, "max(0, attack.roll", "(attack.roll"),
    bug("10.8", "strength_goes_negative", "after a huge attack, the Vampire's strength is below 0",
        CHARACTER, "max(0, self.strength - damage)", "self.strength - damage"),
    bug("10.8", "alive_at_zero", "the Vampire goes on fighting with no strength left",
        CHARACTER, "self.strength > 0", "self.strength >= 0"),
    bug("10.8", "lethal_is_ordinary", "Charm fails, and yet the Vampire survives Medusa's Glare",
        CHARACTER, "if attack.lethal:", "if False:"),

    bug("10.9", "charm_only_pretends", "the game says Charm and 0 damage, but the strength falls",
        FIGHTERS, COIN, COIN + "\n            super().defend(attack)"),
    bug("10.9", "lethal_beats_charm", "Charm works, and yet Medusa's Glare kills the Vampire",
        FIGHTERS, COIN, COIN.replace(":", " and not attack.lethal:")),
    bug("10.9", "charm_reports_damage", "Charm stops an attack, but the game shows some damage",
        FIGHTERS, "roll=0, damage=0", "roll=0, damage=attack.roll"),
    bug("10.9", "charm_is_not_named", "an attack does nothing, and the game does not say why",
        FIGHTERS, ', ability="Charm"', ""),
]
# fmt: on
