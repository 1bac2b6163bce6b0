from ..s2_dealing.dealing import CardGame


class Snap(CardGame):
    def __init__(self, console, cards=None):
        super().__init__("Snap", cards)
        self.console = console
        self.newest_card = None
        self.card_before = None

    def turn_prompt(self):
        return "Press Enter to turn over a card"

    def take_turn(self):
        self.console.ask(self.turn_prompt())
        card = self.deal_card()
        self.card_before = self.newest_card
        self.newest_card = card
        self.console.show_card(card)
        return card

    def is_snap(self):
        if self.card_before is None:
            return False
        if self.card_before.symbol == self.newest_card.symbol:
            return True
        return False

    def on_snap(self):
        self.console.show("SNAP! You have won the game!")

    def play(self):
        self.shuffle_deck()
        found_snap = False
        while not found_snap and len(self._deck_of_cards) > 0:
            self.take_turn()
            found_snap = self.is_snap()
        if found_snap:
            self.on_snap()
        else:
            self.console.show("The cards ran out. Nobody wins.")
        return found_snap
