"""Puts things under a cell: as HTML that suits any theme, and always as plain text too."""

import base64
import sys
from html import escape
from typing import Any, Literal

from ..reports.plain_text import harmless

Tone = Literal["good", "bad", "note"]
EDGES = {"good": "#2e9e4f", "bad": "#e5484d", "note": "#c98a00"}


def shell() -> Any:
    """The IPython that is running the cell, or None outside a notebook."""
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


def show(text: str, html: str) -> None:
    if shell():
        shell().display_pub.publish({"text/plain": harmless(text), "text/html": html})
    else:
        print(harmless(text))


def preformatted(text: str) -> str:
    return f'<pre style="white-space: pre-wrap; margin: 0">{escape(harmless(text))}</pre>'


def show_message(text: str, tone: Tone) -> None:
    """Only the edge has a colour. The words keep the theme's, and carry the whole meaning."""
    style = f"border-left: 4px solid {EDGES[tone]}; padding: 2px 10px; margin: 2px 0"
    show(text, f'<div style="{style}">{preformatted(text)}</div>')


def show_picture(picture: str | bytes, alt: str, details: str = "", width: int = 0) -> None:
    """`picture` is SVG text or PNG bytes. `details` says in text all that it shows."""
    kind, data = ("svg+xml", picture.encode()) if isinstance(picture, str) else ("png", picture)
    source = f"data:image/{kind};base64,{base64.b64encode(data).decode('ascii')}"
    size = f' width="{width}"' if width else ""
    html = f'<img src="{source}" alt="{escape(harmless(alt))}"{size} style="max-width: 100%">'
    if details:
        html += f"<details><summary>The same, as text</summary>{preformatted(details)}</details>"
    show(f"{alt}\n{details}".rstrip(), html)
