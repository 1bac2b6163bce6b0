"""Reads source text however an editor saved it."""

import codecs
import io
import tokenize

RESAVE = "It was graded anyway, but to play your game, save it again with the encoding UTF-8."


def decode(data: bytes) -> tuple[str, str | None]:
    """Return the text with \\n line ends, and a complaint if Python itself would refuse it."""
    complaint = None
    if wide := _wide_encoding(data):
        text = data.decode(wide, errors="replace")
        complaint = f"This file is saved as {wide[:6].upper()}, which Python cannot run. {RESAVE}"
    else:
        try:
            declared, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
            text = data.decode(declared)
        except (SyntaxError, UnicodeError, LookupError):
            text = _utf8_or_cp1252(data)
            complaint = f"Python cannot read this file's encoding; it may be cp1252. {RESAVE}"
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n"), complaint


def _wide_encoding(data: bytes) -> str | None:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if abs(even - odd) > len(data) // 4:  # with no mark, every other byte of UTF-16 is zero
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _utf8_or_cp1252(data: bytes) -> str:
    """Decode as UTF-8, and as cp1252 the bytes that are not: pasted text mixes the two."""
    text = data.decode("utf-8", errors="surrogateescape")
    stray = {0xDC00 + n: bytes([n]).decode("cp1252", "replace") for n in range(0x80, 0x100)}
    return text.translate(stray)
