from stages.s2_dealing.dealing import CardGame


class Snap(CardGame):
    PROMPT = 'Press Enter...'

    def __init__(self, console, cards=None):
        CardGame.__init__(self, 'Snap', cards)
        self.console = console
        self._lastSymbol = None
        self._matched = False

    def turn_prompt(self):
        return self.PROMPT

    def _remember(self, card):
        self._matched = card.symbol == self._lastSymbol
        self._lastSymbol = card.symbol

    def take_turn(self):
        prompt = self.turn_prompt()
        self.console.ask(prompt)
        turned = self.deal_card()
        self._remember(turned)
        self.console.show_card(turned)
        return turned

    def is_snap(self):
        return self._matched

    def on_snap(self):
        self.console.show('*** SNAP - you won ***')

    def play(self):
        cardCount = len(self.shuffle_deck())
        won = False
        for _ in range(cardCount):
            self.take_turn()
            if self.is_snap():
                won = True
                break
        if won:
            self.on_snap()
        else:
            self.console.show('Sorry, the cards ran out')
        return won
