"""Tests of stage 5's Timer and TimedSnap, on a fake clock.

Replace each `raise` line with a test, and add more. README.md says what to test.
"""

import run_button  # lets you run this file by itself

import pytest

from ..given.fakes import FakeClock, Reply, ScriptedConsole
from ..s1_deck.card import Card
from ..s4_two_player.player import Player
from ..s5_timed.timed_snap import TimedSnap
from ..s5_timed.timer import Timer


def test_the_timer_counts_down() -> None:
    raise NotImplementedError("Task 10.6: The timer")


def test_who_wins() -> None:
    raise NotImplementedError("Task 10.7: Timed Snap")
