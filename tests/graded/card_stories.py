"""The rules of the card games, as stories for `explore` to try in many orders."""

from random import Random

from oopdeck.checks import expect, expect_error, expect_that, pass_real_time
from oopdeck.checks.exploring import Story

from .card_tools import FULL_DECK, SUITS, SYMBOLS, expect_faces

FACES = FULL_DECK.split()


def random_hands(seed, sizes):
    """Written hands of these sizes. A card may come twice."""
    chance = Random(seed)
    return [" ".join(chance.choices(FACES, k=size)) for size in sizes]


def random_names(seed):
    chance = Random(seed)
    return ["".join(chance.sample("abdeiklmnoru", size)).title() for size in (3, 7)]


def random_timers(seed):
    """Starting times and lengths, in fractions that a float holds exactly."""
    chance = Random(seed)
    return [(chance.randint(0, 8000) / 8, chance.randint(1, 80) / 4) for _ in range(3)]


def by_value(face):
    return SYMBOLS.index(face[:-1])


def by_suit(face):
    return SUITS.index(face[-1]), by_value(face)


def without_a_snap(chance, size):
    return [symbol + chance.choice(SUITS) for symbol in chance.sample(SYMBOLS, size)]


def ending_in_a_snap(chance, size):
    faces = without_a_snap(chance, size - 1)
    return [*faces, faces[-1][:-1] + chance.choice(SUITS)]


class CopiesOfADeck(Story):
    def begin(self, written):
        self.do("game = CardGame('test')")
        self.do(f"game._deck_of_cards = cards({written!r})")
        self.deck = written.split()

    def get(self):
        expect_faces(self.do("faces(game.get_deck())"), self.deck)

    def change_a_copy(self, how):
        self.do(f"game.get_deck().{how}()")
        expect_faces(self.look("faces(game._deck_of_cards)"), self.deck)

    def reverse(self):
        self.do("game._deck_of_cards.reverse()")
        self.deck.reverse()


class Dealing(Story):
    def begin(self, written):
        self.do(f"game = CardGame('test', cards({written!r}))")
        self.deck = written.split()

    def deal(self):
        if self.deck:
            expect_faces(self.do("face(game.deal_card())"), [self.deck.pop(0)])
        else:
            with expect_error(self.look("EmptyDeckError")):
                self.do("game.deal_card()")
        self.expect_the_deck()

    def sort_by_number(self):
        got = self.reorder("sort_deck_in_number_order")
        values = [by_value(face) for face in self.deck]
        expect_that(got, values == sorted(values), "values that never go down")
        self.expect_the_deck()

    def sort_into_suits(self):
        self.deck.sort(key=by_suit)
        expect_faces(self.do("faces(game.sort_deck_into_suits())"), self.deck)
        self.expect_the_deck()

    def shuffle(self):
        """A fair shuffle leaves 5 different cards unmoved 8 times running once in 10 ** 16."""
        before = list(self.deck)
        for _ in range(8):
            self.reorder("shuffle_deck")
            self.expect_the_deck()
            if self.deck != before or len(set(before)) < 5:
                return
            pass_real_time(1)
        expect_that(self.look("faces(game.get_deck())"), False, "another order, by now")

    def reorder(self, method):
        got = self.do(f"faces(game.{method}())")
        self.deck = expect_faces(got, self.deck, in_any_order=True)
        return got

    def expect_the_deck(self):
        expect_faces(self.look("faces(game.get_deck())"), self.deck)


class TurningCards(Story):
    """Its operations choose the next card. The game is played once they are all chosen."""

    def begin(self, seed):
        self.chance = Random(seed)
        self.deck = [self.chance.choice(FACES)]

    def same_symbol(self, cards_back):
        self.deck.append(self.deck[-cards_back:][0][:-1] + self.chance.choice(SUITS))

    def same_suit(self):
        self.deck.append(self.chance.choice(SYMBOLS) + self.deck[-1][-1])

    def finish(self):
        self.do(f"game = Snap(ScriptedConsole(), cards({' '.join(self.deck)!r}))")
        for before, face in zip(["", *self.deck], self.deck, strict=False):
            self.do("game.take_turn()")
            expect(self.do("game.is_snap()"), before[:-1] == face[:-1])


class Winning(Story):
    def begin(self):
        self.do("zora, quill = Player('Zora'), Player('Quill')")
        self.wins = {"zora": 0, "quill": 0}

    def win(self, who, times):
        for _ in range(times):
            self.do(f"{who}.record_win()")
            self.wins[who] += 1
            self.expect_the_wins()

    def newcomer(self):
        expect(self.do("Player('Zora').wins"), 0)
        self.expect_the_wins()

    def expect_the_wins(self):
        expect(self.look("zora.wins, quill.wins"), tuple(self.wins.values()))


class Rematches(Winning):
    kind, even_sizes = "TwoPlayerSnap", [2, 2, 4]

    def begin(self, seed):
        self.do(f"keep_the_order_when_shuffling({self.kind})")
        super().begin()
        self.chance = Random(seed)

    def no_snap(self):
        self.play(without_a_snap(self.chance, self.chance.randint(1, 4)), winner=None)

    def snap_by(self, who):
        self.play(self.up_to_a_snap_by(who), winner=who)

    def up_to_a_snap_by(self, who):
        return ending_in_a_snap(self.chance, self.chance.choice(self.even_sizes) + (who == "zora"))

    def play(self, deck, winner, replies="", more=""):
        self.do(f"console = ScriptedConsole({replies})")
        self.do(f"game = {self.kind}(console, zora, quill, cards({' '.join(deck)!r}){more})")
        expect(self.do("game.play()"), winner is not None)
        wanted = winner and self.look(winner)
        expect(self.look("game.winner"), wanted)
        if winner:
            self.wins[winner] += 1
        self.expect_the_wins()


class TimedRematches(Rematches):
    kind, even_sizes = "TimedSnap", [2]

    def reply(self, text, is_in_time):
        who, other = self.chance.sample(["zora", "quill"], 2)
        deck = self.up_to_a_snap_by(who)
        seconds = self.chance.randint(1, 32) / 16 + (0 if is_in_time else 2)
        replies = "'', " * len(deck) + f"Reply({text!r}, after={seconds})"
        wins = is_in_time and text.strip().lower() == "snap"
        self.play(deck, who if wins else other, replies, ", console.clock")


class CountingDown(Story):
    def begin(self, now, seconds):
        self.do(f"clock = FakeClock({now})")
        self.do(f"timer = Timer({seconds}, clock)")
        self.seconds = self.left = seconds

    def remaining(self, after):
        self.wait(after)
        expect(self.do("timer.remaining"), float(max(0, self.left)))

    def expired(self, after):
        self.wait(after)
        expect(self.do("timer.expired"), self.left < 0)

    def wait(self, share):
        """For a share of the timer's length, or to its very "end"."""
        seconds = max(0, self.left) if share == "end" else self.seconds * share
        if seconds:
            self.do(f"clock.advance({seconds})")
            self.left -= seconds
