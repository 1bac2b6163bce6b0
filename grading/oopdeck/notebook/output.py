"""Puts things under a cell: as HTML that suits any theme, and always as plain text too."""

import base64
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape
from typing import Any, Literal
from uuid import uuid4

from ..reports.plain_text import harmless

Tone = Literal["good", "bad", "note"]
EDGES = {"good": "#2e9e4f", "bad": "#e5484d", "note": "#c98a00"}

# A host that is not IPython sets these: the first takes text and HTML, the second a trace's data.
publish: Callable[[str, str], None] | None = None
draw_trace: Callable[[dict[str, Any]], None] | None = None

_to_be_replaced: list[dict[str, str]] = []


def shell() -> Any:
    """The IPython that is running the cell, or None outside a notebook."""
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


def show(text: str, html: str) -> None:
    if publish:
        publish(harmless(text), html)
    elif shell():
        place = {"transient": _to_be_replaced.pop(), "update": True} if _to_be_replaced else {}
        shell().display_pub.publish({"text/plain": harmless(text), "text/html": html}, **place)
    else:
        print(harmless(text))


@contextmanager
def waiting(text: str) -> Iterator[None]:
    """Say what a slow block is doing, until the first thing that it shows takes that place."""
    if shell():
        _to_be_replaced[:] = [{"display_id": uuid4().hex}]
        data = {"text/plain": text, "text/html": preformatted(text)}
        shell().display_pub.publish(data, transient=_to_be_replaced[0])
    try:
        yield
    finally:
        if _to_be_replaced:
            show("", "")


def preformatted(text: str) -> str:
    return f'<pre style="white-space: pre-wrap; margin: 0">{escape(harmless(text))}</pre>'


def folded(summary: str, text: str) -> str:
    """HTML that shows the text when its summary is clicked."""
    return f"<details><summary>{escape(summary)}</summary>{preformatted(text)}</details>"


def show_message(text: str, tone: Tone, more_html: str = "") -> None:
    """Only the edge has a colour. The words keep the theme's, and carry the whole meaning."""
    style = f"border-left: 4px solid {EDGES[tone]}; padding: 2px 10px; margin: 2px 0"
    show(text, f'<div style="{style}">{preformatted(text)}{more_html}</div>')


def show_picture(picture: str | bytes, alt: str, details: str = "", width: int = 0) -> None:
    """`picture` is SVG text or PNG bytes. `details` says in text all that it shows."""
    kind, data = ("svg+xml", picture.encode()) if isinstance(picture, str) else ("png", picture)
    source = f"data:image/{kind};base64,{base64.b64encode(data).decode('ascii')}"
    size = f' width="{width}"' if width else ""
    html = f'<img src="{source}" alt="{escape(harmless(alt))}"{size} style="max-width: 100%">'
    if details:
        html += folded("The same, as text", details)
    show(f"{alt}\n{details}".rstrip(), html)
