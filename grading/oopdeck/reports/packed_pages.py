"""Many pieces of HTML, packed small enough to travel inside one page. Its script unpacks them.

Students' sections have most of their lines in common, but too far apart for gzip to notice.
So a bundle holds each line once, and each piece as the numbers of its lines.
"""

import base64
import json
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

MOST_PIECES = 500  # of a bundle, which is what the browser unpacks to show one of them
MOST_CHARACTERS = 1_000_000  # of its different lines, which bounds the memory that packing takes


@dataclass(frozen=True)
class Bundle:
    keys: list[str]
    data: str  # JSON, deflated, in base 64


def bundles(pieces: Iterable[tuple[str, str]]) -> Iterator[Bundle]:
    """Each piece is its key and its HTML."""
    numbers: dict[str, int] = {}
    packed: dict[str, list[int]] = {}
    size = 0
    for key, html in pieces:
        known = len(numbers)
        packed[key] = [numbers.setdefault(line, len(numbers)) for line in html.split("\n")]
        size += sum(map(len, islice(reversed(numbers), len(numbers) - known)))
        if len(packed) == MOST_PIECES or size > MOST_CHARACTERS:
            yield _bundle(numbers, packed)
            numbers, packed, size = {}, {}, 0
    if packed:
        yield _bundle(numbers, packed)


def _bundle(lines: Iterable[str], packed: dict[str, list[int]]) -> Bundle:
    text = json.dumps({"lines": list(lines), "pieces": packed}, separators=(",", ":"))
    return Bundle(list(packed), base64.b64encode(zlib.compress(text.encode("ascii"))).decode())
