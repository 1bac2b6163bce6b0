"""What the HTML pages share. Every value is escaped, so that a student's text stays text."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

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


@cache
def asset(name: str) -> Markup:
    return Markup((TEMPLATES / name).read_text(encoding="utf-8"))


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
    made.globals.update(asset=asset, words=STATUS_WORDS, marks=STATUS_MARKS)
    made.filters["as_code"] = as_code
    return made
