"""One function, and closures. The turn order is a rotating deque."""

from collections import deque
from itertools import islice


def play_last_card(deck, players, console, **options):
    variant, actions = options.get("variant"), options.get("action_cards")
    size = getattr(variant, "hand_size", 5)
    fits = getattr(variant, "fits", lambda a, b: a[-1] == b[-1] or a[:-1] == b[:-1])
    worth = getattr(variant, "points", lambda c: min(10, "A234567891JQK".index(c[0]) + 1))
    count = len(players)
    if count not in (2, 3, 4) or len(deck) < count * size + 1:
        raise ValueError
    hands = [deck[seat : count * size : count] for seat in range(count)]
    stock = iter(deck[count * size :])
    top, order, passed = next(stock), deque(range(count)), set()
    while all(hands) and len(passed) < count:
        seat = order[0]
        order.rotate(-1)
        allowed = [c for c in hands[seat] if fits(c, top) or (actions and c[0] == "8")]
        card = allowed and players[seat].choose(hands[seat][:], top, allowed[:])
        if card not in allowed:
            drawn = list(islice(stock, 1))
            hands[seat] += drawn
            passed |= set() if drawn else {seat}
            continue
        console.show(f"{card} <- {players[seat].name}")
        hands[seat].remove(top := card)
        passed.clear()
        if actions and hands[seat] and card[0] == "Q":
            order.reverse()
            order.rotate(-1)
        elif actions and hands[seat] and card[0] in "2J":
            hands[order[0]] += islice(stock, 2 if card[0] == "2" else 0)
            order.rotate(-1)
    return [sum(map(worth, hand)) for hand in hands]
