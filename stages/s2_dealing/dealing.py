"""Dealing, sorting and shuffling."""

import run_button  # lets you run this file by itself

import random

from ..s1_deck import card_game
from ..s1_deck.card import Card

SUIT_ORDER = ("♥", "♣", "♦", "♠")


class EmptyDeckError(IndexError):
    """There is no card left to deal."""


class CardGame(card_game.CardGame):
    """All that you wrote in stage 1, and more."""

    def deal_card(self) -> Card:
        """Remove the top card and return it. With no cards, raise EmptyDeckError."""
        raise NotImplementedError("Task 2.1: Deal a card")

    def sort_deck_in_number_order(self) -> list[Card]:
        """Sort the deck by value, lowest first. Return it as get_deck() would."""
        raise NotImplementedError("Task 2.2: Sort by number")

    def sort_deck_into_suits(self) -> list[Card]:
        """Sort the deck by SUIT_ORDER, each suit from 2 to ace. Return it as get_deck() would."""
        raise NotImplementedError("Task 2.3: Sort into suits")

    def shuffle_deck(self) -> list[Card]:
        """Put the deck in a random order. Return it as get_deck() would."""
        raise NotImplementedError("Task 2.4: Shuffle")
