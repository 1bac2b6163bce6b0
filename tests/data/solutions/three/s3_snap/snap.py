from stages.s2_dealing.dealing import CardGame


class Snap(CardGame):
    PROMPT = "[Enter] turns a card"

    def __init__(self, console, cards=None):
        CardGame.__init__(self, "Snap", cards)
        self.console = console
        self._lastSymbol = None
        self._matched = False

    def turn_prompt(self):
        return self.PROMPT

    def take_turn(self):
        prompt = self.turn_prompt()
        self.console.ask(prompt)
        newCard = self.deal_card()
        self.console.show_card(newCard)
        # compare, then remember
        self._matched = newCard.symbol == self._lastSymbol
        self._lastSymbol = newCard.symbol
        return newCard

    def is_snap(self):
        return self._matched

    def on_snap(self):
        self.console.show("*** SNAP, you won ***")

    def play(self):
        self.shuffle_deck()
        won = False
        for i in range(len(self.get_deck())):
            self.take_turn()
            if self.is_snap() == True:
                won = True
                break
        if won:
            self.on_snap()
        else:
            self.console.show("No more cards!")
        return won
