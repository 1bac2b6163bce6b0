from ..s2_dealing.dealing import CardGame


class Snap(CardGame):
    def __init__(self, console, cards=None):
        super().__init__("Snap", cards)
        self.console = console
        self.older = None
        self.newer = None

    def turn_prompt(self):
        return "Press Enter to turn a card"

    def take_turn(self):
        self.console.ask(self.turn_prompt())
        card = self.deal_card()
        self.older = self.newer
        self.newer = card
        self.console.show_card(card)
        return card

    def is_snap(self):
        if self.older is None:
            return False
        return self.older.symbol == self.newer.symbol

    def on_snap(self):
        self.console.show("SNAP! You win!")

    def play(self):
        self.shuffle_deck()
        while len(self._deck_of_cards) > 0:
            self.take_turn()
            if self.is_snap():
                self.on_snap()
                return True
        self.console.show("The cards ran out.")
        return False
