"""Keeps output readable on any terminal, and keeps students' text from steering it."""

import codecs
import io
import re
import sys

STAND_INS = dict(zip("♥♣♦♠✓✗○█░─│├└·→", "HCDS+xo#.-|++->", strict=True))
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def prepare_streams() -> None:
    """Print plain stand-ins, and never fail, where the encoding lacks a character."""
    codecs.register_error("oopdeck-plain", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="oopdeck-plain")


def harmless(text: str) -> str:
    """The text, with its control characters written as escapes."""
    return CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text)


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    return "".join(STAND_INS.get(character, "?") for character in lacking), error.end
