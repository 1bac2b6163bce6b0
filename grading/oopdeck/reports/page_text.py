"""A feedback page as plain text, for where HTML cannot go."""

import re
import textwrap
from html.parser import HTMLParser

WIDTH = 96
LINES = {"li", "tr", "br"}
BLOCKS = {"p", "h1", "h2", "h3", "summary", "ul", "table", "div", "pre"}
BEFORE = {"td": ": ", "bdi": "", "code": "`"}
CODE_HEADING = "The code that was handed in"


def page_text(page: str) -> str:
    """Without the listing of their whole code, which they have."""
    reader = _Reader()
    reader.feed(page.partition("<body>")[2].partition(f"<h2>{CODE_HEADING}</h2>")[0])
    reader.end_line()
    return re.sub(r"\n{3,}", "\n\n", "\n".join(reader.lines)).strip("\n") + "\n"


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._text = ""
        self._is_verbatim = False

    def end_line(self) -> None:
        if self._is_verbatim:
            self.lines += textwrap.indent(self._text.strip("\n"), "    ").split("\n")
        else:
            self.lines += textwrap.wrap(" ".join(self._text.split()), WIDTH)
        self._text = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in LINES | BLOCKS:
            self.end_line()
            self._is_verbatim = tag == "pre"
        elif not self._is_verbatim:
            self._text += BEFORE.get(tag, " ")

    def handle_endtag(self, tag: str) -> None:
        if tag == "code":
            self._text += "`"
        if tag == "mark":
            self._text = re.sub(r"(?=\n?\Z)", "    <--", self._text, count=1)
        if tag in BLOCKS:
            self.end_line()
            self.lines.append("")
            self._is_verbatim = False

    def handle_data(self, data: str) -> None:
        self._text += data
