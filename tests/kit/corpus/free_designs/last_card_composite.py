"""Stage 9's cards and hands, seats linked in a ring, and rules that wrap other rules."""

from ..s9_hand.hand import Hand, NotInHandError
from ..s9_hand.playing_card import PlayingCard


class Basic:
    hand_size = 5

    def allows(self, card, top):
        return card.suit is top.suit or card.value == top.value

    def worth(self, card):
        return 1 if card.value == 14 else min(card.value, 10)

    def next_seat(self, seat, card, stock):
        return seat.after


class Plugged(Basic):
    def __init__(self, variant):
        self._variant, self.hand_size = variant, variant.hand_size

    def allows(self, card, top):
        return self._variant.fits(str(card), str(top))

    def worth(self, card):
        return self._variant.points(str(card))


class Actions:
    def __init__(self, inner):
        self._inner, self.hand_size, self.worth = inner, inner.hand_size, inner.worth

    def allows(self, card, top):
        return card.value == 8 or self._inner.allows(card, top)

    def next_seat(self, seat, card, stock):
        if card.value == 12:
            for each in list(seat.ring()):
                each.before, each.after = each.after, each.before
        if card.value == 2:
            seat.after.draw(stock, 2)
        return seat.after.after if card.value in (2, 11) else seat.after


class Seat:
    def __init__(self, player):
        self.player, self.hand, self.before, self.after = player, Hand([]), None, None

    def ring(self):
        yield self
        seat = self
        while (seat := seat.after) is not self:
            yield seat

    def draw(self, stock, count=1):
        self.hand += Hand(stock[:count])
        del stock[:count]

    def offer(self, top, rules):
        allowed = Hand([card for card in self.hand if rules.allows(card, top)])
        if not allowed:
            return None
        reply = self.player.choose(list(map(str, self.hand)), str(top), list(map(str, allowed)))
        try:
            allowed.remove(card := PlayingCard.from_text(str(reply)))
        except (ValueError, NotInHandError):
            return None
        self.hand.remove(card)
        return card


def play_last_card(deck, players, console, *, action_cards=False, variant=None):
    rules = Plugged(variant) if variant else Basic()
    rules = Actions(rules) if action_cards else rules
    seats, stock = list(map(Seat, players)), list(map(PlayingCard.from_text, deck))
    if not 2 <= len(seats) <= 4 or len(stock) <= len(seats) * rules.hand_size:
        raise ValueError("cannot deal")
    for seat, after in zip(seats, seats[1:] + seats[:1], strict=True):
        seat.after, after.before = after, seat
    for seat in seats * rules.hand_size:
        seat.draw(stock)
    top, seat, first_to_pass = stock.pop(0), seats[0], None
    while seat is not first_to_pass:
        if card := seat.offer(top, rules):
            console.show(f"{seat.player.name}: {card}")
            if not seat.hand:
                break
            top, seat, first_to_pass = card, rules.next_seat(seat, card, stock), None
        else:
            first_to_pass = None if stock else first_to_pass or seat
            seat.draw(stock)
            seat = seat.after
    return [sum(map(rules.worth, seat.hand)) for seat in seats]
