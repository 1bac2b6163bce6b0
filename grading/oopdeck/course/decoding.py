"""Turns the bytes of a user's file into text."""

from pathlib import Path

ENCODINGS = ["utf_8", "cp1252"]
UTF_16 = ["utf_16", "utf_16_le", "utf_16_be"]  # in which a space or a line end holds a zero byte


def to_text(data: bytes) -> str:
    """Text saved as UTF-8, UTF-16 or cp1252, with no byte order mark. Other bytes become U+FFFD."""
    text = data.decode("utf-8", errors="replace")
    if text.encode() != data or b"\0" in data:
        from charset_normalizer import from_bytes  # which would add 30 ms to every `oopdeck check`

        encodings = ENCODINGS + UTF_16 if b"\0" in data else ENCODINGS
        # Code and short lists of names look like noise to it, so noise rules nothing out.
        text = str(from_bytes(data, cp_isolation=encodings, threshold=1).best() or text)
    return text.lstrip("\ufeff")


def read_text(file: Path) -> str:
    """The file's text, with Unix line ends."""
    return to_text(file.read_bytes()).replace("\r\n", "\n").replace("\r", "\n")
