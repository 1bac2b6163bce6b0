"""Snap for two."""

from stages.s3_snap.snap import Snap


class TwoPlayerSnap(Snap):
    def __init__(self, console, first, second, cards=None):
        super().__init__(console, cards=cards)
        self.players = first, second
        self.winner = None
        self._goes = 0
        self._seat = 0

    @property
    def current_player(self):
        return self.players[self._seat]

    def turn_prompt(self) -> str:
        return f"{self.current_player.name}'s go. {super().turn_prompt()}"

    def take_turn(self):
        self._seat = self._goes % 2
        self._goes += 1
        return super().take_turn()

    def declare_winner(self, player):
        player.record_win()
        self.winner = player
        self.console.show(f"{player.name} takes the game!")

    def on_snap(self):
        self.declare_winner(self.current_player)
