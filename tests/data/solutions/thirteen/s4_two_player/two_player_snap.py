from ..s3_snap.snap import Snap


class TwoPlayerSnap(Snap):
    def __init__(self, console, first, second, cards=None):
        super().__init__(console, cards)
        self.players = (first, second)
        self.winner = None
        self._turns_started = 0

    def _seat(self):
        if self._turns_started == 0:
            return 0
        earlier_turns = self._turns_started - 1
        return earlier_turns % 2

    @property
    def current_player(self):
        seat = self._seat()
        return self.players[seat]

    def _start_turn(self):
        self._turns_started += 1

    def turn_prompt(self):
        name = self.current_player.name
        return f"{name}, press Enter to turn a card"

    def take_turn(self):
        self._start_turn()
        card = super().take_turn()
        return card

    def _congratulate(self, player):
        message = f"{player.name} wins!"
        self.console.show(message)

    def declare_winner(self, player):
        self.winner = player
        player.record_win()
        self._congratulate(player)

    def on_snap(self):
        lucky_player = self.current_player
        self.declare_winner(lucky_player)
