"""Tests of stage 1's Card."""

if not __package__: from run_button import __package__  # for the Run button  # noqa  # fmt: skip

import pytest

from ..s1_deck.card import Card


def test_an_ace_is_worth_14() -> None:
    raise NotImplementedError("Task 10.1: Write a test that can be trusted")


def test_values() -> None:
    raise NotImplementedError("Task 10.2: Values and text")


def test_a_wrong_card_is_refused() -> None:
    raise NotImplementedError("Task 10.3: Wrong cards and equal cards")
