"""What the HTML pages share. Every value is escaped, so that a student's text stays text."""

import re
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from .class_rows import LOOKED_AT
from .excerpts import Listing
from .plain_text import harmless

TEMPLATES = Path(__file__).with_name("templates")
STATUS_WORDS = {
    "passed": "passed",
    "failed": "failed",
    "todo": "not started",
    "blocked": "could not run",
    "timeout": "timed out",
    "crashed": "crashed",
}
STATUS_MARKS = {
    "passed": "✓",
    "failed": "✗",
    "todo": "○",
    "blocked": "–",
    "timeout": "∞",
    "crashed": "!",
}
BACKTICKS = re.compile(r"`([^`\n]+)`")
SENTENCE_END = re.compile(r"(?<=[.?!]) ")
# What one types in a terminal, or in the adjustments file.
COMMAND = re.compile(r"(`|run: )oopdeck |`days_late`|`work`|--unhurried|OOPDECK_")


@cache
def asset(name: str) -> Markup:
    return Markup((TEMPLATES / name).read_text(encoding="utf-8"))


def prose(text: str) -> Markup:
    """Text in which `backticks` mark code."""
    return Markup(BACKTICKS.sub(r"<code>\1</code>", str(escape(harmless(text)))))


def without_commands(text: str) -> str:
    """For a page, whose reader may have no terminal. The first sentence always stays."""
    first, *others = SENTENCE_END.split(text)
    return " ".join([first, *(each for each in others if not COMMAND.search(each))])


def as_code(listing: Listing) -> Markup:
    """An element for each line, which the style sheet numbers, so that long lines can wrap."""
    lines = str(escape(harmless("\n".join(listing.lines)))).split("\n")
    tagged = "".join(
        f"<mark>{line}\n</mark>" if number in listing.marked else f"<span>{line}\n</span>"
        for number, line in enumerate(lines, listing.first)
    )
    # A browser drops the line end that comes straight after <pre>.
    return Markup(
        f'<pre class="code" style="counter-reset: line {listing.first - 1}">\n{tagged}</pre>'
    )


@cache
def environment() -> Environment:
    made = Environment(
        loader=FileSystemLoader(TEMPLATES, encoding="utf-8"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        finalize=lambda value: harmless(value) if type(value) is str else value,
    )
    made.globals.update(asset=asset, words=STATUS_WORDS, marks=STATUS_MARKS, looked_at=LOOKED_AT)
    made.filters.update(as_code=as_code, prose=prose, without_commands=without_commands)
    made.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return made
