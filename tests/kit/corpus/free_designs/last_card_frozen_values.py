"""A frozen state, and a function from each state to the next."""

from typing import NamedTuple


class State(NamedTuple):
    hands: tuple
    stock: tuple
    top: str
    seat: int = 0
    step: int = 1
    passes: int = 0

    def holding(self, hand):
        return self._replace(hands=(*self.hands[: self.seat], hand, *self.hands[self.seat + 1 :]))

    def drawing(self, count):
        hand = self.hands[self.seat] + self.stock[:count]
        return self.holding(hand)._replace(stock=self.stock[count:])

    def onwards(self):
        return self._replace(seat=(self.seat + self.step) % len(self.hands))


class Usual(NamedTuple):
    hand_size: int = 5

    @staticmethod
    def fits(card, top):
        return card.endswith(top[-1]) or card.startswith(top[:-1])

    @staticmethod
    def points(card):
        return int(card[:-1].translate({ord("A"): "1", **dict.fromkeys(b"JQK", "10")}))


def acted(state):
    match state.top[:-1]:
        case "Q":
            return state._replace(step=-state.step)
        case "J":
            return state.onwards()
        case "2":
            return state.onwards().drawing(2)
    return state


def play_last_card(deck, players, console, action_cards=False, variant=None):
    rules, count = Usual() if variant is None else variant, len(players)
    dealt = count * rules.hand_size
    if not (2 <= count <= 4 and deck[dealt:]):
        raise ValueError("no game")

    def turn(state):
        hand, player = state.hands[state.seat], players[state.seat]
        wild = "8" if action_cards else "no symbol"
        allowed = tuple(c for c in hand if c[:-1] == wild or rules.fits(card=c, top=state.top))
        if allowed and (card := player.choose([*hand], state.top, [*allowed])) in allowed:
            console.show(f"{player.name}\nplays {card}")
            rest = tuple(each for each in hand if each != card)
            state = state.holding(rest)._replace(top=card, passes=0)
            return acted(state) if action_cards and rest else state
        return state.drawing(1) if state.stock else state._replace(passes=state.passes + 1)

    hands = tuple(tuple(deck[seat:dealt:count]) for seat in range(count))
    state = State(hands, tuple(deck[dealt + 1 :]), deck[dealt])
    while () not in state.hands and state.passes != count:
        state = turn(state).onwards()
    return [sum(rules.points(card) for card in hand) for hand in state.hands]
