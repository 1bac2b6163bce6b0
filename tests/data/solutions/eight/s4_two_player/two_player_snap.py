from stages.s3_snap.snap import Snap


class TwoPlayerSnap(Snap):
    def __init__(self, console, first, second, cards=None):
        super().__init__(console, cards)
        self.players = first, second
        self.winner = None
        self._flips = 0

    @property
    def current_player(self):
        return self.players[max(self._flips - 1, 0) % 2]

    def turn_prompt(self):
        return f"{self.current_player.name}: {super().turn_prompt()}"

    def take_turn(self):
        self._flips += 1
        return super().take_turn()

    def declare_winner(self, player):
        self.winner = player
        player.record_win()
        self.console.show(f"{player.name} wins!")

    def on_snap(self):
        self.declare_winner(self.current_player)
