"""Cards as pictures."""

from collections.abc import Iterable
from html import escape
from typing import Any

from ..reports.plain_text import harmless
from .errors import CellError
from .output import show_picture

WIDTH, HEIGHT, GAP, PER_ROW = 42, 58, 5, 13
CAPTION_HEIGHT, CAPTION_LETTER = 22, 8.5
SUIT_NAMES = {"♥": "hearts", "♣": "clubs", "♦": "diamonds", "♠": "spades"}
SYMBOL_NAMES = {"J": "jack", "Q": "queen", "K": "king", "A": "ace"}
RED, BLACK, TABLE = "#c1121f", "#111", "#1f5c3d"
AS_TEXT = "\ufe0e"  # or some systems draw a suit as an emoji


def show_cards(cards: Any, caption: str = "") -> None:
    """Draw a card, or a list of cards: anything with a `suit` and a `symbol`."""
    faces = [_face(card) for card in (cards if isinstance(cards, Iterable) else [cards])]
    if not faces:
        caption = f"{caption}: no cards" if caption else "No cards"
    names = [f"{SYMBOL_NAMES.get(a, a)} of {SUIT_NAMES.get(b, b)}" for a, b in faces]
    show_picture(_draw(faces, caption), ": ".join(filter(None, [caption, ", ".join(names)])))


def _face(card: Any) -> tuple[str, str]:
    if not (hasattr(card, "symbol") and hasattr(card, "suit")):
        raise CellError(f"{card!r} cannot be drawn as a card: it needs a .suit and a .symbol.")
    return harmless(str(card.symbol)), harmless(str(card.suit))


def _draw(faces: list[tuple[str, str]], caption: str) -> str:
    top = GAP + CAPTION_HEIGHT if caption else GAP
    rows = -(-len(faces) // PER_ROW)
    across = max(min(len(faces), PER_ROW) * (WIDTH + GAP), len(caption) * CAPTION_LETTER + GAP)
    size = f"{across + GAP:.0f}", f"{top + rows * (HEIGHT + GAP)}"
    parts = [f'<text x="{GAP + 2}" y="19" fill="#fff">{escape(harmless(caption))}</text>']
    for position, (symbol, suit) in enumerate(faces):
        row, column = divmod(position, PER_ROW)
        x, y = GAP + column * (WIDTH + GAP), top + row * (HEIGHT + GAP)
        parts.append(
            f'<g transform="translate({x} {y})" fill="{RED if suit in "♥♦" else BLACK}">'
            f'<rect width="{WIDTH}" height="{HEIGHT}" rx="4" fill="#fff"/>'
            f'<text x="4" y="17" font-size="16" font-weight="bold">{escape(symbol)}</text>'
            f'<text x="{WIDTH // 2}" y="48" font-size="30" text-anchor="middle">'
            f"{escape(suit)}{AS_TEXT}</text></g>"
        )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size[0]}" height="{size[1]}" '
        f'viewBox="0 0 {size[0]} {size[1]}" font-family="DejaVu Sans, Arial, sans-serif" '
        f'font-size="14"><rect width="100%" height="100%" rx="6" fill="{TABLE}"/>'
        f"{''.join(parts)}</svg>"
    )
