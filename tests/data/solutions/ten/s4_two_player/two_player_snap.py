"""Snap for two."""

from ..s3_snap.snap import Snap

TURN_TEXT = "Your go, {name}. Hit Enter"
WINNER_TEXT = "{name} takes the game!"


class TwoPlayerSnap(Snap):
    def __init__(self, console, first, second, cards=None):
        super().__init__(console, cards)
        self.players = (first, second)
        self.winner = None
        self._seat = 0
        self._started = False

    @property
    def current_player(self):
        return self.players[self._seat]

    def _pass_turn(self):
        if self._started:
            self._seat = 1 - self._seat
        self._started = True

    def turn_prompt(self):
        return TURN_TEXT.format(name=self.current_player.name)

    def take_turn(self):
        self._pass_turn()
        return super().take_turn()

    def declare_winner(self, player):
        self.winner = player
        player.record_win()
        self.console.show(WINNER_TEXT.format(name=player.name))

    def on_snap(self):
        self.declare_winner(self.current_player)
