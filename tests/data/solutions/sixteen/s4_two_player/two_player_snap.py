from stages.s3_snap.snap import Snap


class TwoPlayerSnap(Snap):
    def __init__(self, console, first, second, cards=None):
        super().__init__(console, cards=cards)
        self.players = first, second
        self.winner = None
        self._turns_done = 0
        self._seat = 0

    @property
    def current_player(self):
        return self.players[self._seat]

    def turn_prompt(self):
        return f"{self.current_player.name} - {super().turn_prompt()}"

    def take_turn(self):
        self._seat = self._turns_done % 2
        card = super().take_turn()
        self._turns_done += 1
        return card

    def on_snap(self):
        self.declare_winner(self.current_player)

    def declare_winner(self, player):
        player.record_win()
        self.winner = player
        self.console.show(f"The winner is {player.name}!")
