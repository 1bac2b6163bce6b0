"""A queue of commands. Where each card lies is one table, and there are no hands."""

from collections import deque
from functools import partial
from types import SimpleNamespace

WORTH = {str(number): number for number in range(2, 11)} | {"J": 10, "Q": 10, "K": 10, "A": 1}
USUAL = SimpleNamespace(
    hand_size=5,
    fits=lambda card, top: bool({card[:-1], card[-1]} & {top[:-1], top[-1]}),
    points=lambda card: WORTH[card[:-1]],
)


class Places(dict):
    """By card: a seat's number, or "stock". The card that was moved last comes last."""

    def at(self, place):
        return [card for card, where in self.items() if where == place]

    def give(self, seat, count):
        for card in self.at("stock")[:count]:
            del self[card]
            self[card] = seat


class Machine:
    def __init__(self, places, players, show, rules, effects):
        self.places, self.players, self.show, self.rules = places, players, show, rules
        self.effects, self.agenda, self.step = effects, deque(), 1

    def run(self):
        for _ in range(self.rules.hand_size):
            for seat in range(len(self.players)):
                self.places.give(seat, 1)
        self.places.pop(top := self.places.at("stock")[0])
        self.agenda.append(partial(self.turn, 0, top, 0))
        while self.agenda:
            self.agenda.popleft()()

    def after(self, seat):
        return (seat + self.step) % len(self.players)

    def turn(self, seat, top, passes):
        hand, wild = self.places.at(seat), "8" in self.effects
        allowed = [c for c in hand if self.rules.fits(c, top) or (wild and c.startswith("8"))]
        choice = self.players[seat].choose(hand, top, list(allowed)) if allowed else None
        if choice in allowed:
            self.agenda.append(partial(self.play, seat, choice))
        elif (passes := 0 if self.places.at("stock") else passes + 1) < len(self.players):
            self.places.give(seat, 1)
            self.agenda.append(partial(self.turn, self.after(seat), top, passes))

    def play(self, seat, card):
        del self.places[card]
        self.show(f"[{card}] by {self.players[seat].name}")
        if self.places.at(seat):
            factor, draws, skips = self.effects.get(card[:-1], (1, 0, False))
            self.step *= factor
            self.places.give(seat := self.after(seat), draws)
            self.agenda.append(partial(self.turn, self.after(seat) if skips else seat, card, 0))


EFFECTS = {"8": (1, 0, False), "J": (1, 0, True), "2": (1, 2, True), "Q": (-1, 0, False)}


def play_last_card(deck, players, console, action_cards=False, variant=None):
    rules, places = variant or USUAL, Places.fromkeys(deck, "stock")
    if len(players) not in range(2, 5) or len(deck) - 1 < len(players) * rules.hand_size:
        raise ValueError("no game")
    Machine(places, players, console.show, rules, EFFECTS if action_cards else {}).run()
    return [sum(map(rules.points, places.at(seat))) for seat in range(len(players))]
