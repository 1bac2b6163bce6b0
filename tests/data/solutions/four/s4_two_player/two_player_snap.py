from ..s3_snap.snap import Snap


class TwoPlayerSnap(Snap):
    def __init__(self, console, first, second, cards=None):
        super().__init__(console, cards)
        self.players = (first, second)
        self.current_player = first
        self.winner = None
        self.started = False

    def turn_prompt(self):
        return self.current_player.name + ", press Enter"

    def take_turn(self):
        # swap over, but not on the very first go
        if self.started:
            if self.current_player is self.players[0]:
                self.current_player = self.players[1]
            else:
                self.current_player = self.players[0]
        self.started = True
        return super().take_turn()

    def on_snap(self):
        self.declare_winner(self.current_player)

    def declare_winner(self, player):
        self.winner = player
        player.record_win()
        self.console.show("SNAP! " + player.name + " wins!")
