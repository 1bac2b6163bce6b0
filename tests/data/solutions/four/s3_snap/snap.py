from ..s2_dealing.dealing import CardGame


class Snap(CardGame):
    def __init__(self, console, cards=None):
        super().__init__("Snap", cards)
        self.console = console
        self.last_card = None
        self.card_before = None

    def turn_prompt(self):
        return "Press Enter to turn a card"

    def take_turn(self):
        self.console.ask(self.turn_prompt())
        card = self.deal_card()
        self.console.show_card(card)
        # remember the last two
        self.card_before = self.last_card
        self.last_card = card
        return card

    def is_snap(self):
        if self.card_before is None:
            return False
        if self.last_card.symbol == self.card_before.symbol:
            return True
        else:
            return False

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
