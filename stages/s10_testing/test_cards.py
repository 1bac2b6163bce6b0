"""Tests of stage 1's Card.

Replace each `raise` line with a test, and add more. README.md says what to test.
"""

import run_button  # lets you run this file by itself

import pytest

from ..s1_deck.card import Card


def test_an_ace_is_worth_14() -> None:
    raise NotImplementedError("Task 10.1: A test to trust")


def test_values() -> None:
    raise NotImplementedError("Task 10.2: Values and text")


def test_a_wrong_card_is_refused() -> None:
    raise NotImplementedError("Task 10.3: Wrong or equal cards")
