from stages.s3_snap.snap import Snap


class TwoPlayerSnap(Snap):
    def __init__(self, console, first, second, cards=None):
        Snap.__init__(self, console, cards)
        self.players = first, second
        self.winner = None
        self.current_player = first
        self._upNext = 0

    def _advance(self):
        self.current_player = self.players[self._upNext]
        self._upNext = 1 - self._upNext

    def take_turn(self):
        self._advance()
        turned = super().take_turn()
        return turned

    def turn_prompt(self):
        return 'Your go, {}. Press Enter...'.format(self.current_player.name)

    def declare_winner(self, player):
        player.record_win()
        self.winner = player
        message = 'The winner is {}'.format(player.name)
        self.console.show(message)

    def on_snap(self):
        self.declare_winner(self.current_player)
