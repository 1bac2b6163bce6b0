"""A trace, in colour."""

from collections.abc import Mapping
from typing import Any

from rich.text import Text

from ..trace.text import rows
from .plain_text import harmless
from .terminal import MAX_WIDTH, make_console

STYLES = {
    "title": "bold",
    "check": "bold cyan",
    "call": "blue",
    "change": "green",
    "note": "dim",
    "error": "red",
    "diagnosis": "yellow",
}


def render_trace(trace: Mapping[str, Any], width: int) -> list[Text]:
    lines = rows(trace, min(width, MAX_WIDTH))
    return [Text(harmless(text), STYLES.get(role, "")) for role, text in lines]


def print_trace(trace: Mapping[str, Any]) -> None:
    console = make_console()
    console.print(Text("\n").join(render_trace(trace, console.width)))
