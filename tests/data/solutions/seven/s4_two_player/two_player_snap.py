from ..s3_snap.snap import Snap


class TwoPlayerSnap(Snap):
    def __init__(self, console, first, second, cards=None):
        super().__init__(console, cards)
        self.players = (first, second)
        self.current_player = first
        self.winner = None
        self.game_started = False

    def swap_players(self):
        if self.current_player is self.players[0]:
            self.current_player = self.players[1]
        else:
            self.current_player = self.players[0]

    def turn_prompt(self):
        return self.current_player.name + ", it is your go. Press Enter"

    def take_turn(self):
        if self.game_started:
            self.swap_players()
        self.game_started = True
        turned_card = super().take_turn()
        return turned_card

    def on_snap(self):
        self.declare_winner(self.current_player)

    def declare_winner(self, player):
        self.winner = player
        player.record_win()
        self.console.show("The winner is " + player.name)
