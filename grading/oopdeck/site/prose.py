"""The course's Markdown, as the site shows it."""

import re

from markdown_it import MarkdownIt

TERMINAL_ONLY = re.compile(r"(?s)<!-- terminal -->.*?<!-- /terminal -->")


def as_html(markdown: str) -> str:
    """Without the passages that are true only at a terminal. The page sanitises the rest."""
    html: str = MarkdownIt("commonmark").enable("table").render(TERMINAL_ONLY.sub("", markdown))
    return html
