"""Wraps a rubric's text to the terminal."""

import textwrap

from rich.text import Text

from .plain_text import harmless

WIDEST = 100


def wrap(text: str, width: int, indent: int = 0, style: str = "") -> list[Text]:
    """Paragraphs are filled afresh. An indented one is code, and stays as it is."""
    margin = " " * indent
    lines: list[Text] = []
    for paragraph in harmless(text).split("\n\n"):
        if lines:
            lines.append(Text())
        if paragraph.startswith(" "):
            lines += [Text(margin + line, "cyan") for line in paragraph.split("\n")]
        else:
            room = max(20, min(width, WIDEST) - indent)
            filled = textwrap.wrap(paragraph, room, break_on_hyphens=False, break_long_words=False)
            lines += [Text(margin + line, style) for line in filled]
    return lines
