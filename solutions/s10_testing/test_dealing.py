"""Tests of stage 2's CardGame."""

import run_button  # lets you run this file by itself

import pytest

from ..s1_deck.card import Card
from ..s2_dealing.dealing import CardGame, EmptyDeckError


@pytest.fixture
def game() -> CardGame:
    """A game with three known cards, in no order."""
    return CardGame("test", [Card("♥", "K"), Card("♣", "2"), Card("♦", "10")])


def test_dealing_takes_the_top_card(game: CardGame) -> None:
    assert game.deal_card() == Card("♥", "K")
    assert game.get_deck() == [Card("♣", "2"), Card("♦", "10")]


def test_an_empty_deck_cannot_deal() -> None:
    with pytest.raises(EmptyDeckError):
        CardGame("test", []).deal_card()


def test_get_deck_returns_a_copy(game: CardGame) -> None:
    game.get_deck().clear()
    assert len(game.get_deck()) == 3


def test_sorting_by_number(game: CardGame) -> None:
    returned = game.sort_deck_in_number_order()
    assert [card.value for card in returned] == [2, 10, 13]
    assert game.get_deck() == returned


def test_sorting_into_suits() -> None:
    deck = CardGame("test").sort_deck_into_suits()
    assert [card.suit for card in deck] == ["♥"] * 13 + ["♣"] * 13 + ["♦"] * 13 + ["♠"] * 13


def test_shuffling_changes_only_the_order() -> None:
    # With 52 cards, a fair shuffle will never repeat the order. With three, it often would.
    game = CardGame("test")
    before = game.get_deck()
    game.shuffle_deck()
    assert game.get_deck() != before
    assert set(game.get_deck()) == set(before)
