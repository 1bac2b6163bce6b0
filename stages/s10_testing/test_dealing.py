"""Tests of stage 2's CardGame.

Replace each `raise` line with a test, and add more. README.md says what to test.
"""

import run_button  # lets you run this file by itself

import pytest

from ..s1_deck.card import Card
from ..s2_dealing.dealing import CardGame, EmptyDeckError


def test_dealing_takes_the_top_card() -> None:
    raise NotImplementedError("Task 10.4: Dealing")


def test_sorting_by_number() -> None:
    raise NotImplementedError("Task 10.5: Sorting and shuffling")
