"""Snap for two."""

from ..s3_snap.snap import Snap
from .player import Player


class TwoPlayerSnap(Snap):
    def __init__(self, console, first: Player, second: Player, cards=None) -> None:
        super().__init__(console, cards=cards)
        self.players = (first, second)
        self.winner: Player | None = None
        self._turns = 0

    @property
    def current_player(self) -> Player:
        return self.players[max(self._turns - 1, 0) % 2]

    def turn_prompt(self) -> str:
        return f"[{self.current_player.name}] {super().turn_prompt()}"

    def take_turn(self):
        self._turns += 1
        return super().take_turn()

    def on_snap(self) -> None:
        self.declare_winner(self.current_player)

    def declare_winner(self, player: Player) -> None:
        self.winner = player
        player.record_win()
        self.console.show(f"{player.name} takes the game.")
