"""Tests of stage 1's Card."""

import run_button  # lets you run this file by itself

import pytest

from ..s1_deck.card import Card


def test_an_ace_is_worth_14() -> None:
    assert Card("♠", "A").value == 14


@pytest.mark.parametrize(("symbol", "value"), [("2", 2), ("10", 10), ("J", 11), ("K", 13)])
def test_values(symbol: str, value: int) -> None:
    assert Card("♥", symbol).value == value


def test_the_text_has_the_symbol_and_the_suit() -> None:
    text = str(Card("♥", "Q"))
    assert "Q" in text
    assert "♥" in text


@pytest.mark.parametrize(("suit", "symbol"), [("X", "Q"), ("♥", "1")])
def test_a_wrong_card_is_refused(suit: str, symbol: str) -> None:
    with pytest.raises(ValueError):
        Card(suit, symbol)


def test_a_card_cannot_be_changed() -> None:
    card = Card("♥", "Q")
    with pytest.raises(AttributeError):
        card.suit = "♠"  # type: ignore[misc]


def test_cards_are_equal_only_if_both_parts_are() -> None:
    assert Card("♥", "Q") == Card("♥", "Q")
    assert Card("♥", "Q") != Card("♠", "Q")
    assert Card("♥", "Q") != Card("♥", "K")


def test_equal_cards_count_as_one_in_a_set() -> None:
    assert len({Card("♥", "Q"), Card("♥", "Q")}) == 1
