"""Reads source text however an editor saved it."""

from contextlib import suppress
from importlib.util import decode_source

from ..course.decoding import to_text

WRONG_ENCODING = (
    "This file is not saved as UTF-8, so Python cannot run it. It was graded anyway, but to play "
    "your game, save it again with the encoding UTF-8."
)


def decode(data: bytes) -> tuple[str, str | None]:
    """Return the text with \\n line ends, and a complaint if Python itself would refuse it."""
    if b"\0" not in data:
        with suppress(SyntaxError, UnicodeError, LookupError):
            return decode_source(data).lstrip("\ufeff"), None  # it obeys a `# coding:` line
    text = to_text(data)
    complaint = None if text.encode() == data else WRONG_ENCODING
    return text.replace("\r\n", "\n").replace("\r", "\n"), complaint
