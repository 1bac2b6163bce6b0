"""Snap for one."""

from stages.s2_dealing.dealing import CardGame


class Snap(CardGame):
    def __init__(self, console, cards=None):
        super().__init__(name="Snap", cards=cards)
        self.console = console
        self._face_up = []

    def turn_prompt(self):
        return "Hit Enter for the next card..."

    def take_turn(self):
        prompt = self.turn_prompt()
        self.console.ask(prompt)
        drawn = self.deal_card()
        self._face_up.append(drawn)
        self.console.show_card(drawn)
        return drawn

    def is_snap(self):
        pile = self._face_up
        return len(pile) >= 2 and pile[-1].symbol == pile[-2].symbol

    def on_snap(self):
        self.console.show("Snap! Well done, you won.")

    def play(self):
        self.shuffle_deck()
        found = False
        while self.get_deck() and not found:
            self.take_turn()
            found = self.is_snap()
        if found:
            self.on_snap()
        else:
            self.console.show("No snap, the cards ran out.")
        return found
