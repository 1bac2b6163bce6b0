"""Colour and pictures of cards, with plain stand-ins where a terminal lacks them."""

import codecs
import io
import os
import sys
import textwrap
from collections.abc import Sequence
from typing import NamedTuple, Protocol

PLAIN = str.maketrans("♥♣♦♠┌┐└┘─│░█", "HCDS++++-|:#")
RED_ON_WHITE, BLACK_ON_WHITE, BLUE_ON_WHITE, BOLD = "31;107", "30;107", "34;107", "1"
ENDINGS = {"won": "1;32", "lost": "1;31", "tied": BOLD}
SIGNS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
BACK = ["┌─────┐", "│░░░░░│", "│░░░░░│", "│░░░░░│", "└─────┘"]


class Face(Protocol):
    """What it takes to draw a card."""

    @property
    def suit(self) -> str: ...

    @property
    def symbol(self) -> str: ...


class PlainFace(NamedTuple):
    suit: str
    symbol: str


def face_of(code: str) -> PlainFace:
    """Return the card that a text such as "10H" stands for."""
    return PlainFace(SIGNS[code[-1]], code[:-1])


def is_terminal() -> bool:
    """Whether output goes to a real terminal, rather than to a pipe, a file or IDLE."""
    try:
        return os.isatty(sys.stdout.fileno())
    except (AttributeError, OSError, ValueError):
        return False


def prepare() -> None:
    """Make it safe to print suits, and to read any bytes, whatever the encoding."""
    codecs.register_error("plain-cards", _plain_stand_in)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="plain-cards")
    if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.errors == "strict":
        try:
            sys.stdin.reconfigure(errors="replace")
        except io.UnsupportedOperation:
            pass  # reading has already begun
    if sys.platform == "win32" and is_terminal():
        os.system("")  # running any command switches a Windows console's colours on


def paint(text: str, colour: str) -> str:
    """Return `text` in colour, unless colour is unwanted."""
    if not is_terminal() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return text
    return f"\x1b[{colour}m{text}\x1b[0m"


def heading(text: str) -> str:
    """Return a title with a rule on each side."""
    return "\n" + paint(f"── {text} ".ljust(48, "─"), BOLD)


def rules(goal: str, *points: str) -> str:
    """Return a game's goal, and under it the rules."""
    lines = [paint(textwrap.fill(f"Goal: {goal}", 78), BOLD)]
    lines += [textwrap.fill(f"- {point}", 78, subsequent_indent="  ") for point in points]
    return "\n".join(lines) + "\n"


def ending(outcome: str, text: str) -> str:
    """Return a game's last words. `outcome` is "won", "lost" or "tied"."""
    headline, *details = text.split("\n")
    return "\n".join(["", paint(f"*** {headline} ***", ENDINGS[outcome]), *details])


def picture(kind: str, **facts: object) -> None:
    """Give facts to a screen that can draw them, as the website can. A terminal has the words."""


def draw_seat(seat: str, label: str, cards: Sequence[Face | None]) -> str:
    """Return cards under a label. On the website they replace those that were at `seat`."""
    return f"{label}\n{draw_cards(cards)}"


def draw_cards(cards: Sequence[Face | None], per_row: int = 9) -> str:
    """Return the cards drawn side by side. None is a card lying face down."""
    lines = []
    for start in range(0, len(cards), per_row):
        pictures = [_picture(card) for card in cards[start : start + per_row]]
        lines += [" ".join(strips) for strips in zip(*pictures, strict=True)]
    return "\n".join(lines)


def draw_spread(cards: Sequence[Face]) -> str:
    """Return the cards as small tiles, 13 to a line, so that a whole deck fits the screen."""
    tiles = [paint(f" {card.symbol:>2}{card.suit} ", _colour(card)) for card in cards]
    return "\n".join(" ".join(tiles[start : start + 13]) for start in range(0, len(tiles), 13))


def _picture(card: Face | None) -> list[str]:
    if card is None:
        return [paint(strip, BLUE_ON_WHITE) for strip in BACK]
    middle = [f"│{card.symbol:<5}│", f"│{card.suit:^5}│", f"│{card.symbol:>5}│"]
    return [paint(strip, _colour(card)) for strip in [BACK[0], *middle, BACK[-1]]]


def _colour(card: Face) -> str:
    return RED_ON_WHITE if card.suit in ("♥", "♦") else BLACK_ON_WHITE


def _plain_stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    plain = error.object[error.start : error.end].translate(PLAIN)
    return plain.encode("ascii", "replace").decode("ascii"), error.end
