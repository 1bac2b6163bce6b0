"""Stage 5: a timer, and Snap against the clock."""

from random import Random

from oopdeck.checks import Story, StudentCode, check, expect, expect_that, explore, pass_real_time

from .card_tools import (
    FULL_DECK,
    cards,
    ending_in_a_snap,
    expect_cards,
    expect_cards_in_any_order,
    keep_the_order_when_shuffling,
)
from .console_tools import FakeClock, Reply, ScriptedConsole, expect_text, shown_after

student = StudentCode("s5_timed", timer="Timer", timed_snap="TimedSnap")
earlier = StudentCode("s4_two_player", player="Player", two_player_snap="TwoPlayerSnap")

WAITS = [0, 0.25, "end"]


def expect_about(seconds, wanted, give_or_take):
    is_close = isinstance(seconds, int | float) and abs(seconds - wanted) <= give_or_take
    expect_that(seconds, is_close, f"about {wanted}")


def random_timers(seed):
    """Starting times and lengths, in fractions that a float holds exactly."""
    chance = Random(seed)
    return [(chance.randint(0, 8000) / 8, chance.randint(1, 80) / 4) for _ in range(3)]


class CountingDown(Story):
    def begin(self, now, seconds):
        self.clock = self.do(lambda: FakeClock(now))
        self.timer = self.do(lambda: student.Timer(seconds, self.clock))
        self.seconds = self.left = seconds

    def remaining(self, after):
        self.wait(after)
        expect(self.do(lambda: self.timer.remaining), float(max(0, self.left)))

    def expired(self, after):
        self.wait(after)
        expect(self.do(lambda: self.timer.expired), self.left < 0)

    def wait(self, share):
        """For a share of the timer's length, or to its very "end"."""
        seconds = max(0, self.left) if share == "end" else self.seconds * share
        if seconds:
            self.do(lambda: self.clock.advance(seconds))
            self.left -= seconds


@check("5.1")
def test_timer_counts_down():
    """`remaining` counts down from the moment that the timer is made"""
    for now in [100.0, 0.0]:
        clock = FakeClock(now)
        timer = student.Timer(5, clock=clock)
        clock.advance(1.5)
        expect(timer.remaining, 3.5)
        expect(timer.remaining, 3.5)
        clock.advance(3.25)
        expect(timer.remaining, 0.25)


@check("5.1")
def test_remaining_stops_at_zero():
    """`remaining` never goes below 0"""
    clock = FakeClock()
    timer = student.Timer(2, clock)
    clock.advance(2)
    expect(timer.remaining, 0.0)
    clock.advance(30)
    expect(timer.remaining, 0.0)


@check("5.1", about="Timer.__init__")
def test_each_timer_has_its_own_start():
    """Each timer has its own start and its own length

    Encapsulation: each object holds its own state. What is kept on the class is shared by all.
    """
    clock = FakeClock()
    first = student.Timer(10, clock)
    clock.advance(4)
    second = student.Timer(0.5, clock)
    expect(first.remaining, 6.0)
    expect(second.remaining, 0.5)
    student.Timer(3, FakeClock(500))
    expect(first.remaining, 6.0)


@check("5.1", about="Timer.__init__")
def test_timer_uses_real_time_by_default():
    """With no clock given, a timer uses time.monotonic"""
    timer = student.Timer(9000)
    pass_real_time(4000)
    expect_about(timer.remaining, 5000, give_or_take=1000)


@check("5.1")
def test_remaining_at_any_moment():
    """`remaining` is right whenever it is read"""
    explore(CountingDown, [("remaining", wait) for wait in WAITS], random_timers(51), length=4)


@check("5.2")
def test_timer_expires_only_after_its_time():
    """`expired` is True only once more than `seconds` have passed"""
    for seconds, passed, expired in [
        (2, 0, False),
        (2, 1.75, False),
        (2, 2.001, True),
        (2, 60, True),
        (5, 3, False),
        (0.5, 0.75, True),
    ]:
        clock = FakeClock()
        timer = student.Timer(seconds, clock)
        clock.advance(passed)
        expect(timer.expired, expired)


@check("5.2")
def test_timer_has_not_expired_on_the_dot():
    """At exactly `seconds`, the timer has not yet expired"""
    clock = FakeClock()
    timer = student.Timer(2, clock)
    clock.advance(2)
    expect(timer.expired, False)
    clock.advance(0.25)
    expect(timer.expired, True)


@check("5.2")
def test_expired_at_any_moment():
    """`expired` is right whenever it is read"""
    operations = [("expired", wait) for wait in WAITS]
    explore(CountingDown, operations, random_timers(52), others=[("remaining", 0.25)], length=5)


@check("5.3")
def test_timed_snap_is_a_two_player_game():
    """TimedSnap extends TwoPlayerSnap, with the same players and deck

    Inheritance: only the end of the game differs, so all the rest should come from the parent.
    """
    zora, quill = earlier.Player("Zora"), earlier.Player("Quill")
    console = ScriptedConsole()
    game = student.TimedSnap(console, zora, quill)
    expect(isinstance(game, earlier.TwoPlayerSnap), True)
    expect(game.players, (zora, quill))
    expect(game.winner, None)
    expect_cards_in_any_order(game.get_deck(), FULL_DECK)
    expect(console.prompts + console.cards, [])


@check("5.3")
def test_ordinary_turns_are_not_timed():
    """Ordinary turns have no timeout, and with no match nobody wins"""
    keep_the_order_when_shuffling(student.TimedSnap)
    zora, quill = earlier.Player("Zora"), earlier.Player("Quill")
    console = ScriptedConsole(Reply("", after=60), "snap")
    game = student.TimedSnap(console, zora, quill, cards=cards("2♥ 7♣ 9♦"), clock=console.clock)
    expect(game.play(), False)
    expect_cards(console.cards, "2♥ 7♣ 9♦")
    expect(console.timeouts[:3], [None, None, None])
    expect(game.winner, None)


@check("5.4")
def test_match_asks_once_with_a_timeout():
    """After a match there is one more question, with a timeout of 2 seconds

    Interfaces: only the console knows how to stop waiting, and it must be told when to.
    """
    for reply in ["snap", "", "snip"]:
        zora, quill = earlier.Player("Zora"), earlier.Player("Quill")
        console = ScriptedConsole(Reply("", after=60), Reply("", after=60), reply)
        student.TimedSnap(console, zora, quill, cards("7♥ 7♣"), console.clock).play()
        expect(console.timeouts, [None, None, 2.0])


@check("5.4")
def test_snap_in_time_wins():
    """The word "snap" in time wins, in any letter case and with spaces around it"""
    for reply, seconds in [
        ("snap", 0.5),
        ("SNAP", 0.5),
        ("sNaP", 0),
        ("  snap ", 0.5),
        ("snap", 1.75),
        ("snap", 2),
    ]:
        zora, quill = earlier.Player("Zora"), earlier.Player("Quill")
        console = ScriptedConsole(
            Reply("", after=60), Reply("", after=60), Reply(reply, after=seconds)
        )
        game = student.TimedSnap(console, zora, quill, cards("7♥ 7♣"), console.clock)
        expect(game.play(), True)
        expect(game.winner, quill)


@check("5.4")
def test_any_other_reply_loses():
    """After silence or any other reply, the other player wins"""
    for reply, seconds in [
        ("", 2),
        ("", 0),
        ("snip", 1),
        ("s", 1),
        ("snap!", 1),
        ("no snap", 1),
        ("sn ap", 1),
        ("snip", 5),
    ]:
        zora, quill = earlier.Player("Zora"), earlier.Player("Quill")
        console = ScriptedConsole("", "", Reply(reply, after=seconds))
        game = student.TimedSnap(console, zora, quill, cards("7♥ 7♣"), console.clock)
        expect(game.play(), True)
        expect(game.winner, zora)


@check("5.4")
def test_late_snap_loses():
    """A "snap" that comes late by the game's clock loses

    Interfaces: Console does not promise to stop at the timeout, so the game must not rely on it.
    """
    for seconds in [5, 2.25, 2.001]:
        zora, quill = earlier.Player("Zora"), earlier.Player("Quill")
        console = ScriptedConsole("", "", Reply("snap", after=seconds))
        game = student.TimedSnap(console, zora, quill, cards("7♥ 7♣"), console.clock)
        expect(game.play(), True)
        expect(game.winner, zora)


@check("5.4")
def test_either_player_can_win_or_miss():
    """Whoever turned the match, the game ends there, with one win recorded and the winner named"""
    keep_the_order_when_shuffling(student.TimedSnap)
    for turned, replies, position in [
        ("2♥ 7♣ 7♦", ["", "", "", "snap"], 0),
        ("2♥ 7♣ 7♦", ["", "", "", "oops"], 1),
        ("7♣ 7♦", ["", "", "snap"], 1),
        ("7♣ 7♦", ["", "", "oops"], 0),
    ]:
        for other_name in ["Quill", "Zora"]:
            players = earlier.Player("Zora"), earlier.Player(other_name)
            console = ScriptedConsole(*replies)
            game = student.TimedSnap(
                console, *players, cards(turned) + cards("9♠ 9♥"), console.clock
            )
            expect(game.play(), True)
            expect_cards(console.cards, turned)
            expect(game.winner, players[position])
            expect([player.wins for player in players], [1 - position, position])
            expect_text(shown_after(console, "ask"), players[position].name)


class SlowConsole(ScriptedConsole):
    """A console on which every reply takes one minute, by time.monotonic."""

    def ask(self, prompt, timeout=None):
        pass_real_time(60)
        return super().ask(prompt, timeout)


@check("5.4", about="TimedSnap.__init__")
def test_game_uses_real_time_by_default():
    """With no clock given, the game uses time.monotonic"""
    zora, quill = earlier.Player("Zora"), earlier.Player("Quill")
    game = student.TimedSnap(SlowConsole("", "", "snap"), zora, quill, cards("7♥ 7♣"))
    expect(game.play(), True)
    expect(game.winner, zora)


class TimedRematches(Story):
    def begin(self, seed):
        self.do(lambda: keep_the_order_when_shuffling(student.TimedSnap))
        self.zora = self.do(lambda: earlier.Player("Zora"))
        self.quill = self.do(lambda: earlier.Player("Quill"))
        self.wins = [0, 0]
        self.chance = Random(seed)

    def reply(self, text, is_in_time, has_a_neighbour=False):
        """One game. A neighbour is another game, with a clock of its own."""
        position = self.chance.choice([0, 1])  # of the player who turns the match
        written = ending_in_a_snap(self.chance, 3 - position)
        enters = [""] * (3 - position)
        seconds = self.chance.randint(1, 32) / 16 + (0 if is_in_time else 2)
        self.console = self.do(lambda: ScriptedConsole(*enters, Reply(text, after=seconds)))
        self.game = self.do(
            lambda: student.TimedSnap(
                self.console, self.zora, self.quill, cards(written), self.console.clock
            )
        )
        if has_a_neighbour:
            self.do(lambda: student.TimedSnap(ScriptedConsole(), self.zora, self.quill, []))
        if not (is_in_time and text.strip().lower() == "snap"):
            position = 1 - position
        self.wins[position] += 1
        expect(self.do(lambda: self.game.play()), True)
        expect(self.look(lambda: self.game.winner), [self.zora, self.quill][position])
        expect(self.look(lambda: [self.zora.wins, self.quill.wins]), self.wins)


@check("5.4")
def test_timed_rematches_in_any_order():
    """Each game of a series has the right winner, whatever happened in the last"""
    operations = [("reply", " sNAp", True), ("reply", "snap", False, True), ("reply", "pans", True)]
    explore(TimedRematches, operations, [(54,)], length=12)
