from ..s3_snap.snap import Snap


class TwoPlayerSnap(Snap):
    def __init__(self, console, first, second, cards=None):
        super().__init__(console, cards)
        self.players = (first, second)
        self.current_player = first
        self.winner = None
        self.__turnCount = 0

    # @Override
    def turn_prompt(self):
        return self.current_player.name + ", press Enter to turn a card"

    # @Override
    def take_turn(self):
        if self.__turnCount % 2 == 0:
            self.current_player = self.players[0]
        else:
            self.current_player = self.players[1]
        self.__turnCount += 1
        card = super().take_turn()
        return card

    # @Override
    def on_snap(self):
        self.declare_winner(self.current_player)

    def declare_winner(self, player):
        self.winner = player
        player.record_win()
        self.console.show("SNAP! " + player.name + " is the winner!")
