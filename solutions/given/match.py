"""Game after game of Snap between the same two players."""

from collections.abc import Callable
from typing import Any

from .console import Console
from .opponent import Computer, SharedConsole
from .screen import ending

COMPUTER = "Computer"
MATCHING = "Two cards match if they have the same number or letter, such as 7♥ and 7♣."


class Match:
    """Asks who is playing. `make_player` makes a player from a name."""

    def __init__(self, console: Console, make_player: Callable[[str], Any]) -> None:
        self._console = console
        while not (first := console.ask("Player 1, what is your name?").strip()):
            console.show("A name needs at least one letter.")
        question = "Player 2, what is your name? (Press Enter to play against the computer.)"
        second = console.ask(question).strip()
        self._players = make_player(first), make_player(second or COMPUTER)
        self._games = 0
        is_alone = second.lower() in ("", COMPUTER.lower())
        self.computer = Computer(self._players[1]) if is_alone else None

    def new_game(self, kind: Callable[..., Any]) -> Any:
        """Make the next game. The players take turns to start."""
        starter, follower = self._players if self._games % 2 == 0 else self._players[::-1]
        self._games += 1
        if self.computer is None:
            return kind(self._console, starter, follower)
        shared = SharedConsole(self._console, self.computer)
        shared.game = kind(shared, starter, follower)
        return shared.game

    def show_ending(self, winner: Any) -> None:
        """Say who has won, and the score. `winner` is None if nobody has."""
        if winner is None:
            outcome, words = "tied", "Nobody wins."
        elif self.computer is None:
            outcome, words = "won", f"{winner.name} is the winner!"
        elif winner is self.computer.player:
            outcome, words = "lost", "You lose."
        else:
            outcome, words = "won", "You win!"
        self._console.show(ending(outcome, f"{words}\n{self._score()}"))

    def show_score(self) -> None:
        self._console.show(self._score())

    def _score(self) -> str:
        first, second = self._players
        return f"Score: {first.name} {first.wins}, {second.name} {second.wins}"
