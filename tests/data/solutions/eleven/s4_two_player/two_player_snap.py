from ..s3_snap.snap import Snap


class TwoPlayerSnap(Snap):
    def __init__(self, console, first, second, cards=None):
        super().__init__(console, cards)
        self.players = (first, second)
        self.current_player = first
        self.winner = None
        self.has_started = False

    def swap_player(self):
        if self.current_player is self.players[0]:
            self.current_player = self.players[1]
        else:
            self.current_player = self.players[0]

    def turn_prompt(self):
        return self.current_player.name + ", press Enter to turn over a card"

    def take_turn(self):
        # no swap on the very first go
        if self.has_started:
            self.swap_player()
        self.has_started = True
        card = super().take_turn()
        return card

    def on_snap(self):
        self.declare_winner(self.current_player)

    def declare_winner(self, player):
        self.winner = player
        player.record_win()
        self.console.show("SNAP! " + player.name + " is the winner!")
