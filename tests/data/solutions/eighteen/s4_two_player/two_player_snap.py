"""Snap for two."""

from stages.s3_snap.snap import Snap


class TwoPlayerSnap(Snap):
    def __init__(self, console, first, second, cards=None):
        super().__init__(console, cards=cards)
        self.players = first, second
        self.winner = None
        self._goes = 0

    @property
    def current_player(self):
        if self._goes == 0:
            return self.players[0]
        return self.players[(self._goes - 1) % 2]

    def turn_prompt(self):
        return f"[{self.current_player.name}] {super().turn_prompt()}"

    def take_turn(self):
        self._goes += 1
        card = super().take_turn()
        return card

    def declare_winner(self, player):
        self.winner = player
        self.winner.record_win()
        self.console.show("The winner is " + player.name)

    def on_snap(self):
        self.declare_winner(self.current_player)
