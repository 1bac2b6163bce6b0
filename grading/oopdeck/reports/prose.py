"""Wraps text to the terminal."""

import re
import textwrap

from rich.cells import cell_len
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


def fold(text: Text, width: int) -> Text:
    """Break each line that is too long between words. What is left is indented under it."""
    rows = []
    for line in text.split("\n", allow_blank=True):
        margin = " " * min(len(line.plain) - len(line.plain.lstrip()) + 2, width // 2)
        while line.cell_len > width:
            gaps = list(re.finditer(r"(?<=\S) +(?=\S)", line.plain[: 4 * width]))
            if not gaps:
                break
            fitting = [gap for gap in gaps if cell_len(line.plain[: gap.start()]) <= width]
            gap = fitting[-1] if fitting else gaps[0]
            rows.append(line[: gap.start()])
            line = Text(margin) + line[gap.end() :]
        rows.append(line)
    return Text("\n").join(rows)
