"""Tests of stage 7's Vampire, with scripted dice.

Replace each `raise` line with a test, and add more. README.md says what to test.
"""

import run_button  # lets you run this file by itself

import pytest

from ..given.fakes import LoadedRoller
from ..given.moves import Attack
from ..s7_combat.fighters import Vampire


def test_the_damage_rule() -> None:
    raise NotImplementedError("Task 10.8: Damage")


def test_charm_stops_any_attack() -> None:
    raise NotImplementedError("Task 10.9: Charm")
