from ..s2_dealing.dealing import CardGame


class Snap(CardGame):
    def __init__(self, console, cards=None):
        super().__init__("Snap", cards)
        self.console = console
        self.old_card = None
        self.new_card = None

    def turn_prompt(self):
        return "Press Enter to turn a card"

    def take_turn(self):
        self.console.ask(self.turn_prompt())
        card = self.deal_card()
        self.old_card = self.new_card
        self.new_card = card
        self.console.show_card(card)
        return card

    def is_snap(self):
        if self.old_card is None:
            return False
        return self.old_card.symbol == self.new_card.symbol

    def on_snap(self):
        self.console.show("SNAP! You win!")

    def play(self):
        self.shuffle_deck()
        found = False
        while not found and len(self._deck_of_cards) > 0:
            self.take_turn()
            found = self.is_snap()
        if found:
            self.on_snap()
        else:
            self.console.show("The cards ran out.")
        return found
