from stages.s2_dealing.dealing import CardGame


class Snap(CardGame):
    def __init__(self, console, cards=None):
        super().__init__(name="Snap", cards=cards)
        self.console = console
        self._seen = []

    def turn_prompt(self):
        return "Enter to flip > "

    def take_turn(self):
        self.console.ask(self.turn_prompt())
        c = self.deal_card()
        self._seen.append(c.symbol)
        self.console.show_card(c)
        return c

    def is_snap(self):
        return len(self._seen) >= 2 and self._seen[-1] == self._seen[-2]

    def on_snap(self):
        self.console.show("Snap, you win!")

    def play(self):
        self.shuffle_deck()
        while self._deck_of_cards:
            self.take_turn()
            if self.is_snap():
                self.on_snap()
                return True
        self.console.show("Cards ran out.")
        return False
