from oopdeck.checks import diagnosis, pass_real_time

from ..card_tools import cards, keep_the_order_when_shuffling
from ..console_tools import FakeClock, Reply, ScriptedConsole
from ..test_s5_timed import SlowConsole, earlier, student


def timer_after(seconds):
    clock = FakeClock()
    timer = student.Timer(2, clock)
    clock.advance(seconds)
    return timer


def played(*replies, written="7♥ 7♣", console_class=ScriptedConsole):
    keep_the_order_when_shuffling(student.TimedSnap)
    console = console_class(*replies)
    players = earlier.Player("Zora"), earlier.Player("Quill")
    game = student.TimedSnap(console, *players, cards(written), console.clock)
    game.play()
    return game


def wins(reply, after=0.5):
    """Whether the player who turned the match wins with this reply."""
    game = played("", "", Reply(reply, after))
    return game.winner is game.players[1]


@diagnosis(
    "5.1", "5.2", "test_late_snap_loses", about="Timer.__init__", at=r"time\.\w+\(\)|= time\.\w+$"
)
def timer_uses_the_real_clock(failure):
    """The timer reads the real time, and not the clock that it was given. Keep that clock in an
    attribute, and call it everywhere that Timer needs the time."""
    timer = timer_after(0)
    before = timer.remaining, timer.expired
    pass_real_time(100_000)
    return any((each.remaining, each.expired) != before for each in (timer, timer_after(0)))


@diagnosis("5.1", "5.2")
def time_is_read_only_once(failure):
    """The answer never changes, because the clock is not called again after the timer is made.
    In __init__, keep the clock itself, with no brackets after it. Then call it in this property,
    each time, to get the time now."""
    readings = []
    timer = student.Timer(2, lambda: readings.append(0) or 100.0)
    count = len(readings)
    getattr(timer, failure.about.partition(".")[2].replace("__init__", "remaining"))
    return len(readings) == count > 0 and timer.remaining == 2


@diagnosis("5.2", "test_snap_in_time_wins", about="Timer.expired", at=r"remaining")
def expires_on_the_dot(failure):
    """The timer expires at exactly its length, a moment too early. `remaining` cannot decide this,
    because it is 0 both at that exact moment and after it. Read the clock here, and test whether
    more time has passed than the timer's length."""
    return [timer_after(seconds).expired for seconds in (1.75, 2, 2.25)] == [
        False,
        True,
        True,
    ] and failure.ran("Timer.remaining")


@diagnosis("5.2", "test_late_snap_loses", about="Timer.expired", at=r"remaining")
def never_expires(failure):
    """The timer never expires. `remaining` stops at 0, so it is never below 0. Do not use it here:
    read the clock, and test whether more time has passed than the timer's length."""
    return (
        timer_after(50).expired is False
        and timer_after(50).remaining == 0
        and failure.ran("Timer.remaining")
    )


@diagnosis("5.4", at=r"\.on_snap\(")
def parent_declares_a_winner(failure):
    """The parent's on_snap() makes the player who turned the card the winner, whatever the reply
    is. This method takes its place, so do not call it."""
    return failure.ran("TwoPlayerSnap.on_snap") and failure.uses(".on_snap(", "TimedSnap.on_snap")


@diagnosis("5.4")
def miss_lets_the_game_go_on(failure):
    """After a miss the game continues. Every match ends it: either the player who turned the card
    wins, or the other one does."""
    return len(played("", "", "oops", written="7♥ 7♣ 2♦ 9♠").console.cards) > 2


@diagnosis("5.4")
def miss_has_no_winner(failure):
    """After a wrong reply, or a late one, nobody is declared the winner. In each of those cases,
    call declare_winner() with the other player."""
    replies = "oops", Reply("", after=5)
    return any(played("", "", each).winner is None for each in replies) and wins("snap")


@diagnosis("5.4", about="TimedSnap", at=r"Timer\(|clock\(\)")
def timer_starts_too_early(failure):
    """Time spent on ordinary turns is added to the time for the snap. A Timer starts when it is
    made: make it in on_snap(), just before the question."""
    game = played(Reply("", after=60), "", "snap")
    return wins("snap") and game.winner is game.players[0]


@diagnosis("test_late_snap_loses", at=r"Timer\(|time\.\w+\(\)")
def game_uses_the_real_clock(failure):
    """The reply is timed by the real clock, and not by the one that the game was given. Pass the
    game's clock to the Timer."""
    game = played("", "", "snap", console_class=SlowConsole)
    return wins("snap") and wins("snap", after=5) and game.winner is game.players[0]


@diagnosis(
    "test_late_snap_loses",
    "test_game_uses_real_time_by_default",
    at=r"Timer\(|snap.$|== .snap|\.ask\(",
)
def late_snap_wins(failure):
    """A late snap wins. Some consoles return a reply after its timeout, so the game has to time it.
    The order is: make a Timer, then ask, and only then look at `expired`."""
    late = played("", "", Reply("snap", after=5))
    return wins("snap") and [p.wins for p in late.players] == [0, 1] and not wins("oops")


@diagnosis("test_any_other_reply_loses", at=r"^(?!for ).* in ")
def in_for_equals(failure):
    """`in` is true for any part of a text, so a reply that is almost right wins. The whole reply
    must equal the word."""
    return (wins("no snap") or wins("na")) and not wins("oops")


@diagnosis("5.4", at=r"(= |return |winner\()self\.players\[[01]\]\)?$")
def miss_goes_to_a_fixed_player(failure):
    """After a miss the same player always wins, whoever turned the card. The winner must be the one
    in `players` who is not `current_player`, and that can be either of them."""
    games = played("", "", "oops"), played("", "", "", "oops", written="2♦ 7♥ 7♣")
    return games[0].winner.name == games[1].winner.name
