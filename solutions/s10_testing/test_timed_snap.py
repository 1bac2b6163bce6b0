"""Tests of stage 5's Timer and TimedSnap, on a fake clock."""

import run_button  # lets you run this file by itself

import pytest

from ..given.fakes import FakeClock, Reply, ScriptedConsole
from ..s1_deck.card import Card
from ..s4_two_player.player import Player
from ..s5_timed.timed_snap import TimedSnap
from ..s5_timed.timer import Timer


@pytest.mark.parametrize(
    ("waited", "remaining", "expired"), [(0.5, 1.5, False), (2, 0, False), (2.5, 0, True)]
)
def test_the_timer_counts_down(waited: float, remaining: float, expired: bool) -> None:
    clock = FakeClock()
    timer = Timer(2, clock)
    clock.advance(waited)
    assert timer.remaining == remaining
    assert timer.expired == expired


def played_game(console: ScriptedConsole) -> TimedSnap:
    """With only two sevens, Quill turns the match however they are shuffled."""
    sevens = [Card("♣", "7"), Card("♦", "7")]
    game = TimedSnap(console, Player("Zora"), Player("Quill"), sevens, console.clock)
    game.play()
    return game


@pytest.mark.parametrize(
    ("reply", "seconds", "winner"),
    [
        ("snap", 1, "Quill"),
        ("SNAP", 1, "Quill"),
        (" snap ", 1, "Quill"),
        ("snap", 3, "Zora"),
        ("snip", 1, "Zora"),
    ],
)
def test_who_wins(reply: str, seconds: float, winner: str) -> None:
    game = played_game(ScriptedConsole("", "", Reply(reply, after=seconds)))
    assert game.winner is not None
    assert game.winner.name == winner
    assert game.winner.wins == 1


def test_the_last_question_has_a_timeout() -> None:
    console = ScriptedConsole("", "", "snap")
    played_game(console)
    assert console.timeouts == [None, None, 2]
