"""Mistakes in stages 3, 4 and 5."""

from .program import Define, Swap, mistake, remove

S, P, T, C, X = "snap.py", "player.py", "two_player_snap.py", "timer.py", "timed_snap.py"
MATCH = "self._face_up_pile[-1].symbol == self._face_up_pile[-2].symbol"
PILE = "self._face_up_pile: list[Card] = []"
LOOP = "while self._deck_of_cards:"
WHOSE_TURN = "self.current_player = self.players[self._turns_taken % 2]"
WINS = "self.declare_winner(self.current_player)"
TIMER = "timer = Timer(SECONDS_TO_SNAP, self._clock)"

MISTAKES = [
    mistake(
        "crash when the cards run out", "running-out-is-not-handled", Swap(S, LOOP, "while True:")
    ),
    mistake(
        "loop when the cards run out",
        "running-out-is-not-handled",
        Swap(
            S,
            f"{LOOP}\n            self.take_turn()",
            "while True:\n            if self._deck_of_cards:\n                self.take_turn()",
        ),
    ),
    mistake(
        "asks for ever when the cards run out",
        "running-out-is-not-handled",
        Swap(
            S,
            f"{LOOP}\n            self.take_turn()",
            "while True:\n            try:\n                self.take_turn()\n            except IndexError:\n                continue",
        ),
    ),
    mistake("matches on suit", "wrong-attribute", Swap(S, MATCH, MATCH.replace("symbol", "suit"))),
    mistake(
        "matches whole cards", "matches-whole-cards", Swap(S, MATCH, MATCH.replace(".symbol", ""))
    ),
    mistake("card matches itself", "card-compared-with-itself", Swap(S, "[-2]", "[-1]")),
    mistake("no guard before two cards", "too-few-cards-to-compare", Swap(S, "< 2:", "< 1:")),
    mistake("matches the first card", None, Swap(S, "[-2]", "[0]")),
    mistake(
        "does not extend CardGame",
        "does-not-extend-card-game",
        Swap(S, "Snap(CardGame)", "Snap"),
        Swap(S, 'super().__init__("Snap", cards)', 'self.game = CardGame("Snap", cards)'),
    ),
    mistake(
        "extends stage 1's class",
        "does-not-extend-card-game",
        Swap(S, "s2_dealing.dealing", "s1_deck.card_game"),
    ),
    mistake(
        "keeps a second game",
        "wrong-name",
        Swap(S, PILE, f'{PILE}\n        self.game = CardGame("Snap", cards)'),
        Swap(S, "self.deal_card()", "self.game.deal_card()"),
    ),
    mistake(
        "keeps a second list",
        "wrong-value",
        Swap(S, PILE, f"{PILE}\n        self.deck = self.get_deck()"),
        Swap(S, "self.deal_card()", "self.deck.pop(0)"),
        Swap(S, LOOP, "while self.deck:"),
    ),
    mistake(
        "constructor plays",
        "constructor-starts-the-game",
        Swap(S, PILE, f"{PILE}\n        self.play()"),
    ),
    mistake("constructor greets", None, Swap(S, PILE, f'{PILE}\n        console.show("Welcome")')),
    mistake(
        "constructor shuffles",
        "constructor-shuffles",
        Swap(S, "        self.shuffle_deck()\n", ""),
        Swap(S, PILE, f"{PILE}\n        self.shuffle_deck()"),
    ),
    mistake("cards not passed on", "argument-is-missing", Swap(S, '("Snap", cards)', '("Snap")')),
    mistake("no shuffle", "step-is-missing", Swap(S, "        self.shuffle_deck()\n", "")),
    mistake(
        "shuffles every turn",
        "wrong-moment",
        Swap(S, LOOP, f"{LOOP}\n            self.shuffle_deck()"),
    ),
    mistake(
        "pile on the class",
        "state-on-the-class",
        Swap(S, f"        {PILE}\n", "\n    _face_up_pile = []\n"),
    ),
    mistake(
        "prompt written twice",
        "prompt-is-written-twice",
        Swap(S, "ask(self.turn_prompt())", 'ask("Enter?")'),
    ),
    mistake(
        "pops the deck itself",
        "wrong-value",
        Swap(S, "self.deal_card()", "self._deck_of_cards.pop(0)"),
    ),
    mistake("deals twice", "done-twice", Swap(S, "show_card(card)", "show_card(self.deal_card())")),
    mistake(
        "shows the card as text",
        "step-is-missing",
        Swap(S, "show_card(card)", "show(str(card))"),
    ),
    mistake(
        "prints the win",
        "printed-directly",
        Swap(S, 'self.console.show("SNAP', 'print("SNAP'),
    ),
    mistake(
        "silent when the cards run out",
        None,
        Swap(S, '        self.console.show("The cards ran out with no snap.")\n', ""),
    ),
    mistake(
        "last card's snap missed",
        "test-too-many",
        Swap(S, "if self.is_snap():", "if self._deck_of_cards and self.is_snap():"),
    ),
    mistake("on_snap bypassed", None, Swap(S, "self.on_snap()", 'self.console.show("Snap!")')),
    mistake("name not trimmed", "text-not-tidied", Swap(P, "= name.strip()", "= name")),
    mistake(
        "spaces pass for a name",
        "text-not-tidied",
        Swap(P, "if not name.strip()", "if not name"),
    ),
    mistake(
        "wins can be assigned",
        "writable-attribute",
        remove(P, "Player.wins"),
        Swap(P, "self._wins = 0", "self.wins = 0"),
        Swap(P, "self._wins +=", "self.wins +="),
    ),
    mistake(
        "wins on the class",
        "state-on-the-class",
        Swap(P, "        self._wins = 0\n", "\n    _wins = 0\n"),
        Swap(P, "self._wins +=", "Player._wins +="),
    ),
    mistake("=+ for +=", "sign-after-the-equals", Swap(P, "+= 1", "=+ 1")),
    mistake(
        "players as a list",
        "wrong-kind-of-value",
        Swap(T, "= (first, second)", "= [first, second]"),
    ),
    mistake("turn never passes", "turn-never-passes", Swap(T, WHOSE_TURN, "pass")),
    mistake(
        "turn passes after the card",
        "turn-passes-too-early",
        Define(
            T,
            "TwoPlayerSnap.take_turn",
            """
        def take_turn(self):
            card = super().take_turn()
            self._turns_taken += 1
            self.current_player = self.players[self._turns_taken % 2]
            return card""",
        ),
    ),
    mistake(
        "turns counted on the class",
        "state-on-the-class",
        Swap(T, "self._turns_taken = 0", "TwoPlayerSnap._turns_taken = 0"),
        Swap(T, "self._turns_taken += 1", "TwoPlayerSnap._turns_taken += 1"),
    ),
    mistake(
        "turns by name",
        None,
        Swap(
            T,
            WHOSE_TURN,
            "a, b = self.players\n        if self._turns_taken:\n            self.current_player = b if self.current_player.name == a.name else a",
        ),
    ),
    mistake("prompt not overridden", "not-overridden", remove(T, "TwoPlayerSnap.turn_prompt")),
    mistake(
        "first always wins",
        "wrong-value",
        Swap(T, WINS, "self.declare_winner(self.players[0])"),
    ),
    mistake(
        "the other player wins",
        "off-by-one",
        Swap(T, WINS, "self.declare_winner(self.players[self._turns_taken % 2])"),
    ),
    mistake(
        "a turn after the snap",
        "line-too-many",
        Swap(T, WINS, f"{WINS}\n        if self.get_deck():\n            self.take_turn()"),
    ),
    mistake(
        "win recorded twice",
        "line-too-many",
        Swap(T, WINS, f"{WINS}\n        self.current_player.record_win()"),
    ),
    mistake("win not recorded", "step-is-missing", Swap(T, "        player.record_win()\n", "")),
    mistake(
        "declare_winner ignores its argument",
        "wrong-name",
        Swap(T, "self.winner = player", "self.winner = player = self.current_player"),
    ),
    mistake("on_snap not overridden", "not-overridden", remove(T, "TwoPlayerSnap.on_snap")),
    mistake("winner not named", None, Swap(T, 'f"{player.name} wins!"', '"You win!"')),
    mistake(
        "play() pasted",
        "play-is-pasted",
        Define(
            T,
            "TwoPlayerSnap.play",
            """
        def play(self):
            self.shuffle_deck()
            while self._deck_of_cards:
                self.take_turn()
                if self.is_snap():
                    self.on_snap()
                    return True
            self.console.show("The cards ran out with no snap.")
            return False""",
        ),
    ),
    mistake(
        "timer ignores its clock",
        "timer-uses-the-real-clock",
        Swap(C, "self._clock = clock", "self._clock = clock = time.monotonic"),
    ),
    mistake(
        "clock not called", "method-not-called", Swap(C, "clock() + seconds", "clock + seconds")
    ),
    mistake(
        "clock read once",
        "time-is-read-only-once",
        Swap(C, "self._clock = clock", "now = clock()\n        self._clock = lambda: now"),
    ),
    mistake(
        "remaining below 0",
        "no-floor",
        Swap(C, "max(0, self._deadline - self._clock())", "self._deadline - self._clock()"),
    ),
    mistake(
        "expired on the dot",
        "expires-on-the-dot",
        Swap(C, "self._clock() > self._deadline", "self.remaining == 0"),
    ),
    mistake(
        "never expires",
        "never-expires",
        Swap(C, "self._clock() > self._deadline", "self.remaining < 0"),
    ),
    mistake("no timeout", "argument-is-missing", Swap(X, ", timeout=SECONDS_TO_SNAP", "")),
    mistake("three seconds", None, Swap(X, "SNAP = 2", "SNAP = 3")),
    mistake("late snap wins", "late-snap-wins", Swap(X, " and not timer.expired", "")),
    mistake(
        "timer made after the reply",
        "late-snap-wins",
        Swap(X, "not timer.expired", "not Timer(2, self._clock).expired"),
    ),
    mistake(
        "timer made with the game",
        "timer-starts-too-early",
        Swap(X, TIMER, "timer = self._timer"),
        Swap(X, "self._clock = clock", "self._timer = Timer(2, clock)"),
    ),
    mistake(
        "game ignores its clock", "game-uses-the-real-clock", Swap(X, TIMER, "timer = Timer(2)")
    ),
    mistake("only lower case wins", "text-not-tidied", Swap(X, ".lower()", "")),
    mistake(
        "in for ==",
        "in-for-equals",
        Swap(X, 'reply.strip().lower() == "snap"', '"snap" in reply.lower()'),
    ),
    mistake(
        "a miss has no winner",
        "miss-has-no-winner",
        Swap(X, "            self.declare_winner(self._other_player())\n", ""),
    ),
    mistake(
        "a miss goes to the second player",
        "miss-goes-to-a-fixed-player",
        Swap(X, "winner(self._other_player())", "winner(self.players[1])"),
    ),
    mistake(
        "a miss lets the game go on",
        "miss-lets-the-game-go-on",
        Swap(X, "self.declare_winner(self._other_player())", "self.play()"),
    ),
    mistake("name not passed on", "argument-is-missing", Swap(S, '("Snap", cards)', "(cards)")),
    mistake(
        "second starts",
        "second-player-starts",
        Swap(T, "self._turns_taken = 0", "self._turns_taken = 1"),
    ),
    mistake(
        "no announcement, and a debug print elsewhere",
        None,
        Swap(S, 'self.console.show("SNAP! You win.")', "pass"),
        Swap(S, PILE, f"{PILE}\n        print('debug')"),
    ),
    mistake("only a late snap wins", None, Swap(X, "not timer.expired", "timer.expired")),
]
