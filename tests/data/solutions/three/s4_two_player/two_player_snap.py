from stages.s3_snap.snap import Snap


class TwoPlayerSnap(Snap):
    def __init__(self, console, first, second, cards=None):
        Snap.__init__(self, console, cards)
        self.players = first, second
        self.current_player = first
        self._nextUp = 0  # index of who goes next
        self.winner = None

    def turn_prompt(self):
        return "Your go, {} [Enter]".format(self.current_player.name)

    def take_turn(self):
        self.current_player = self.players[self._nextUp]
        self._nextUp = 1 - self._nextUp
        turned = super().take_turn()
        return turned

    def declare_winner(self, player):
        player.record_win()
        self.winner = player
        message = "The winner is {}".format(player.name)
        self.console.show(message)

    def on_snap(self):
        self.declare_winner(self.current_player)
