from ..s2_dealing.dealing import CardGame


class Snap(CardGame):
    def __init__(self, console, cards=None):
        super().__init__("Snap", cards)
        self.console = console
        self._pile = []

    def turn_prompt(self):
        return "Press Enter to turn a card"

    def _wait_for_enter(self):
        prompt = self.turn_prompt()
        self.console.ask(prompt)

    def _put_on_pile(self, card):
        self._pile.append(card)

    def _has_cards(self):
        remaining = self.get_deck()
        return len(remaining) > 0

    def take_turn(self):
        self._wait_for_enter()
        card = self.deal_card()
        self._put_on_pile(card)
        self.console.show_card(card)
        return card

    def is_snap(self):
        if len(self._pile) < 2:
            return False
        newest = self._pile[-1]
        before = self._pile[-2]
        return newest.symbol == before.symbol

    def on_snap(self):
        self.console.show("SNAP! You win!")

    def _announce_no_snap(self):
        self.console.show("The cards ran out.")

    def play(self):
        self.shuffle_deck()
        while self._has_cards():
            self.take_turn()
            matched = self.is_snap()
            if matched:
                self.on_snap()
                return True
        self._announce_no_snap()
        return False
