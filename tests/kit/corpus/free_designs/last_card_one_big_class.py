"""One class, flags for what the last card did, and a chatty console."""


class LastCard:
    def __init__(self, deck, players, console, action_cards, variant):
        self.deck, self.players, self.console = deck[::-1], players, console
        self.action_cards, self.variant = action_cards, variant
        self.hands = {index: [] for index in range(len(players))}
        self.turn, self.clockwise, self.skip, self.owed, self.passes = 0, True, False, 0, 0
        try:
            for _ in range(variant.hand_size if variant else 5):
                for hand in self.hands.values():
                    hand.append(self.deck.pop())
            self.pile = [self.deck.pop()]
        except IndexError:
            raise ValueError("too few cards") from None

    def can_play(self, card):
        if self.action_cards and card[:-1] == "8":
            return True
        if self.variant:
            return self.variant.fits(card, self.pile[-1])
        return card[-1] == self.pile[-1][-1] or card[:-1] == self.pile[-1][:-1]

    def score(self, card):
        if self.variant:
            return self.variant.points(card)
        return 1 if card[0] == "A" else 10 if card[0] in "JQK" else int(card[:-1])

    def run(self):
        while self.passes < len(self.players):
            player, hand = self.players[self.turn], self.hands[self.turn]
            self.console.show(f"--- {player.name} ---")
            print("debug", hand)
            options = list(filter(self.can_play, hand))
            if self.skip:
                for _ in range(min(self.owed, len(self.deck))):
                    hand.append(self.deck.pop())
                self.skip, self.owed = False, 0
            elif options and (card := self.ask(player, hand, options)) in options:
                self.pile.append(hand.pop(hand.index(card)))
                self.console.show(f"{player.name.upper()} put down the {card}.")
                self.passes = 0
                if not hand:
                    break
                if self.action_cards:
                    self.skip, self.owed = card[0] in "J2", 2 * (card[0] == "2")
                    self.clockwise ^= card[0] == "Q"
            elif self.deck:
                hand.append(self.deck.pop())
            else:
                self.passes += 1
            self.turn = (self.turn + (1 if self.clockwise else -1)) % len(self.players)
        return [sum(self.score(card) for card in self.hands[i]) for i in sorted(self.hands)]

    def ask(self, player, hand, options):
        return player.choose(hand=hand.copy(), top=self.pile[-1], allowed=options.copy())


def play_last_card(deck, players, console, variant=None, action_cards=False):
    if len(players) < 2 or len(players) > 4:
        raise ValueError("2 to 4 players")
    return LastCard(deck, players, console, action_cards, variant).run()
