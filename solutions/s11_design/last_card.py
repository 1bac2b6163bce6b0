"""Last Card: be the first to play all your cards."""

import run_button  # lets you run this file by itself

from typing import Protocol

from ..given.card_players import CardPlayer
from ..given.console import Console

PICTURE_POINTS = {"J": 10, "Q": 10, "K": 10, "A": 1}


def symbol(card: str) -> str:
    return card[:-1]


def suit(card: str) -> str:
    return card[-1]


class Variant(Protocol):
    """The rules that differ from one variant of the game to another."""

    hand_size: int

    def fits(self, card: str, top: str) -> bool: ...

    def points(self, card: str) -> int: ...


class Standard:
    """The usual rules. To the game, they are one more variant."""

    hand_size = 5

    def fits(self, card: str, top: str) -> bool:
        return suit(card) == suit(top) or symbol(card) == symbol(top)

    def points(self, card: str) -> int:
        return PICTURE_POINTS.get(symbol(card)) or int(symbol(card))


class Seat:
    """A player, and the cards that they hold."""

    def __init__(self, player: CardPlayer) -> None:
        self.player = player
        self.hand: list[str] = []


class Table:
    """The seats, the stock, and whose turn it is."""

    def __init__(self, deck: list[str], players: list[CardPlayer]) -> None:
        self.seats = [Seat(player) for player in players]
        self._stock = list(deck)
        self._position = 0
        self._direction = 1

    @property
    def current(self) -> Seat:
        return self.seats[self._position]

    def deal(self, hand_size: int) -> str:
        """Deal the hands, and return the card that starts the pile."""
        if len(self._stock) <= hand_size * len(self.seats):
            raise ValueError("there are too few cards to deal")
        for _ in range(hand_size):
            for seat in self.seats:
                seat.hand.append(self._stock.pop(0))
        return self._stock.pop(0)

    def draw(self) -> bool:
        """Give the current player a card. Return whether there was one."""
        if not self._stock:
            return False
        self.current.hand.append(self._stock.pop(0))
        return True

    def move_on(self) -> None:
        self._position = (self._position + self._direction) % len(self.seats)

    def turn_around(self) -> None:
        self._direction = -self._direction


class Game:
    """One game of Last Card."""

    def __init__(self, table: Table, console: Console, variant: Variant) -> None:
        self._table = table
        self._console = console
        self._variant = variant
        self._top = table.deal(variant.hand_size)
        self._passes = 0

    def play(self) -> list[int]:
        """Play to the end, and return each player's points."""
        seats = self._table.seats
        while all(seat.hand for seat in seats) and self._passes < len(seats):
            self._take_turn(self._table.current)
            self._table.move_on()
        return [sum(self._variant.points(card) for card in seat.hand) for seat in seats]

    def is_allowed(self, card: str) -> bool:
        return self._variant.fits(card, self._top)

    def after_playing(self, card: str) -> None:
        """In the plain game, a card does nothing more."""

    def _take_turn(self, seat: Seat) -> None:
        card = self._ask(seat)
        if card is not None:
            self._play(seat, card)
        elif not self._draw():
            self._passes += 1
            self._console.show(f"{seat.player.name} passes.")

    def _draw(self) -> bool:
        has_drawn = self._table.draw()
        if has_drawn:
            self._console.show(f"{self._table.current.player.name} draws a card.")
        return has_drawn

    def _ask(self, seat: Seat) -> str | None:
        allowed = [card for card in seat.hand if self.is_allowed(card)]
        if not allowed:
            return None
        card = seat.player.choose(list(seat.hand), self._top, list(allowed))
        return card if card in allowed else None

    def _play(self, seat: Seat, card: str) -> None:
        seat.hand.remove(card)
        self._top = card
        self._passes = 0
        self._console.show(f"{seat.player.name} plays {card}, and has {len(seat.hand)} left.")
        if seat.hand:
            self.after_playing(card)


class GameWithActionCards(Game):
    """The same game, in which eights, jacks, queens and twos are special."""

    def is_allowed(self, card: str) -> bool:
        return symbol(card) == "8" or super().is_allowed(card)

    def after_playing(self, card: str) -> None:
        if symbol(card) == "Q":
            self._table.turn_around()
            self._console.show("Play turns around.")
        if symbol(card) in ("J", "2"):
            self._table.move_on()
            self._console.show(f"{self._table.current.player.name} misses a turn.")
        if symbol(card) == "2":
            self._draw()
            self._draw()


def play_last_card(
    deck: list[str],
    players: list[CardPlayer],
    console: Console,
    action_cards: bool = False,
    variant: Variant | None = None,
) -> list[int]:
    """Play one game. Return each player's points, in the order of `players`."""
    if not 2 <= len(players) <= 4:
        raise ValueError("Last Card needs 2 to 4 players")
    kind = GameWithActionCards if action_cards else Game
    return kind(Table(deck, players), console, variant or Standard()).play()
