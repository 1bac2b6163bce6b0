from stages.s2_dealing.dealing import CardGame


class Snap(CardGame):
    def __init__(self, console, cards=None):
        super().__init__("Snap", cards)
        self.console = console
        self.last = None
        self.previous = None

    def turn_prompt(self):
        return "Hit Enter: "

    def take_turn(self):
        self.console.ask(self.turn_prompt())
        card = self.deal_card()
        self.previous = self.last
        self.last = card
        self.console.show_card(card)
        return card

    def is_snap(self):
        try:
            return self.last.symbol == self.previous.symbol
        except AttributeError:
            return False

    def on_snap(self):
        self.console.show("Snap! You won")

    def play(self):
        self.shuffle_deck()
        found = False
        while not found and len(self._deck_of_cards) > 0:
            self.take_turn()
            if self.is_snap():
                found = True
        if found:
            self.on_snap()
        else:
            self.console.show("The cards ran out")
        return found
