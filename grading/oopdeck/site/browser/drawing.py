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
FOR_A_TERMINAL = re.compile(r"\x1b\[[0-9;]*[A-Za-z]|^Next: oopdeck .*\n")


def draw_cards(cards: Sequence[Any], per_row: int = 0) -> str:
    return _marker("cards", cards=cards, small=False) if cards else ""


def draw_spread(cards: Sequence[Any]) -> str:
    return _marker("cards", cards=cards, small=True) if cards else ""


def draw_seat(seat: str, label: str, cards: Sequence[Any]) -> str:
    return _marker("seat", seat=seat, label=label, cards=cards)


def draw_turned(card: Any) -> str:
    return _marker("turned", card=_face(card))


def heading(text: str) -> str:
    return _marker("heading", text=text)


def rules(goal: str, *points: str) -> str:
    return _marker("rules", goal=goal, rules=points)


def ending(outcome: str, text: str) -> str:
    return _marker("ending", outcome=outcome, text=text)


def picture(kind: str, **facts: Any) -> None:
    print(_marker(kind, **facts))


# These take the place of the functions of the same names in given/screen.py.
FOR_THE_SCREEN = {
    function.__name__: function
    for function in (draw_cards, draw_spread, draw_seat, heading, rules, ending, picture)
}


def parts_of(text: str) -> Iterator[Part]:
    text, done = FOR_A_TERMINAL.sub("", text), 0
    for found in DRAWN.finditer(text):
        if part := _drawn(found[1], found[2]):
            if found.start() > done:
                yield {"kind": "text", "text": text[done : found.start()]}
            yield part
            done = found.end()
    if text[done:]:
        yield {"kind": "text", "text": text[done:]}


def words_of(text: str) -> str:
    return "".join(part["text"] if part["kind"] == "text" else "\n" for part in parts_of(text))


def _marker(kind: str, **facts: Any) -> str:
    if "cards" in facts:
        facts["cards"] = [_face(card) for card in facts["cards"]]
    return START + json.dumps({"kind": kind, **facts}, default=str) + END


def _face(card: Any) -> dict[str, str] | None:
    return None if card is None else {"symbol": str(card.symbol), "suit": str(card.suit)}


def _drawn(marker: str | None, bar: str | None) -> Part | None:
    if bar:
        return {"kind": "bar", "full": bar.count("█"), "size": len(bar)}
    try:
        part = json.loads(marker or "")
    except ValueError:
        return None
    return part if isinstance(part, dict) else None
