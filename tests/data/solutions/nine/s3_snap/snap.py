from ..s2_dealing.dealing import CardGame


class Snap(CardGame):
    def __init__(self, console, cards=None):
        super().__init__("Snap", cards)
        self.console = console
        self.__previousCard = None
        self.__currentCard = None

    def turn_prompt(self):
        return "Press Enter to turn a card"

    def take_turn(self):
        self.console.ask(self.turn_prompt())
        card = self.deal_card()
        self.__previousCard = self.__currentCard
        self.__currentCard = card
        self.console.show_card(card)
        return card

    def is_snap(self):
        if self.__previousCard is None:
            return False
        if self.__previousCard.symbol == self.__currentCard.symbol:
            return True
        else:
            return False

    def on_snap(self):
        self.console.show("SNAP! You win!")

    def play(self):
        self.shuffle_deck()
        snapped = False
        while not snapped and len(self._deck_of_cards) > 0:
            self.take_turn()
            snapped = self.is_snap()
        if snapped:
            self.on_snap()
        else:
            self.console.show("The cards ran out. Game over.")
        return snapped
