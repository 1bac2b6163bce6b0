"""Snap for one player."""

from stages.s2_dealing.dealing import CardGame


class Snap(CardGame):
    def __init__(self, console, cards=None):
        super().__init__(name="Snap", cards=cards)
        self.console = console
        self._pile = []

    def turn_prompt(self) -> str:
        return "Hit Enter to flip >"

    def take_turn(self):
        prompt = self.turn_prompt()
        self.console.ask(prompt)
        flipped = self.deal_card()
        self._pile.append(flipped)
        self.console.show_card(flipped)
        return flipped

    def is_snap(self) -> bool:
        if len(self._pile) < 2:
            return False
        before, last = self._pile[-2:]
        return before.symbol == last.symbol

    def on_snap(self):
        self.console.show("Snap!! You won.")

    def play(self) -> bool:
        self.shuffle_deck()
        matched = False
        while self.get_deck() and not matched:
            self.take_turn()
            matched = self.is_snap()
        if matched:
            self.on_snap()
        else:
            self.console.show("We ran out of cards.")
        return matched
