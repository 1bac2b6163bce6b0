"""Turns the text that a game shows into parts for the page to draw.

A game puts pictures of cards inside its texts. So its drawing functions are replaced by ones that
return a marker, which is found again here.
"""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

Part = dict[str, Any]
START, END = "\ue000", "\ue001"  # private-use characters, which no text has a reason to hold
DRAWN = re.compile(f"\n?{START}([^{END}]*){END}\n?|([█░]+)")
COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")


def draw_cards(cards: Sequence[Any], per_row: int = 0) -> str:
    return _marker(cards, small=False)


def draw_spread(cards: Sequence[Any]) -> str:
    return _marker(cards, small=True)


def heading(text: str) -> str:
    return START + json.dumps({"kind": "heading", "text": str(text)}) + END


def parts_of(text: str) -> Iterator[Part]:
    text, done = COLOUR.sub("", text), 0
    for found in DRAWN.finditer(text):
        if part := _drawn(found[1], found[2]):
            if found.start() > done:
                yield {"kind": "text", "text": text[done : found.start()]}
            yield part
            done = found.end()
    if text[done:]:
        yield {"kind": "text", "text": text[done:]}


def _marker(cards: Sequence[Any], small: bool) -> str:
    faces = [
        None if card is None else {"symbol": str(card.symbol), "suit": str(card.suit)}
        for card in cards
    ]
    return (
        START + json.dumps({"kind": "cards", "cards": faces, "small": small}) + END if faces else ""
    )


def _drawn(marker: str | None, bar: str | None) -> Part | None:
    if bar:
        return {"kind": "bar", "full": bar.count("█"), "size": len(bar)}
    try:
        part = json.loads(marker or "")
    except ValueError:
        return None
    return part if isinstance(part, dict) else None
