from stages.s2_dealing.dealing import CardGame


class Snap(CardGame):
    """Snap for one person."""

    def __init__(self, console, cards=None):
        super().__init__(name="Snap", cards=cards)
        self.console = console
        self._table = []

    def turn_prompt(self):
        return "Hit Enter for the next card: "

    def take_turn(self):
        prompt = self.turn_prompt()
        self.console.ask(prompt)
        turned = self.deal_card()
        self._table.append(turned)
        self.console.show_card(turned)
        return turned

    def is_snap(self):
        if len(self._table) < 2:
            return False
        before, latest = self._table[-2:]
        return before.symbol == latest.symbol

    def on_snap(self):
        self.console.show("Snap! That's a win.")

    def play(self):
        self.shuffle_deck()
        for _ in range(len(self.get_deck())):
            self.take_turn()
            if self.is_snap():
                self.on_snap()
                return True
        self.console.show("No snap, the cards ran out.")
        return False
