"""The things in a file that its author chose, and that a copy would keep.

Files are scanned and not parsed: that is several times as quick, and works on broken code.
"""

import re
import string
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from ...reports.excerpts import MOST_CHARACTERS

Kind = Literal["comment", "docstring", "message", "name", "mistake", "odd mistake", "file"]

# With no group round its start, the search can skip straight to a quote or a #.
PROSE = re.compile(
    r"""\#[^\n]*|\"\"\"[^"]*.*?(?:\"\"\"|\Z)|\'\'\'.*?(?:\'\'\'|\Z)"""
    r"""|"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|'[^'\\\n]*(?:\\.[^'\\\n]*)*'?""",
    re.DOTALL,
)
REMARKS = ("#", '"""', "'''")  # how comments and docstrings begin
FOR_TOOLS = re.compile(r"#(!|\W*(type:|noqa|pylint|pragma|fmt:|ruff|coding|todo\W*$))", re.I)
DEFINED = re.compile(r"(?:def|class|for) (\w+)|(?:self\.)?(\w+)(?: ?:[^=]+)? ?=(?!=)")
IDENTIFIER = re.compile(r"[^\W\d]\w*")
WORD = re.compile(r"[^\W_]+")
NOT_LAYOUT = f"{string.ascii_letters}{string.digits}_ \t".encode()
ONE_QUOTE = bytes.maketrans(b"'", b'"')


class Trait(NamedTuple):
    kind: Kind
    text: str  # in a plain form, so that case, spacing and punctuation make no difference


@dataclass(frozen=True)
class Scan:
    own_lines: dict[int, str]  # the code that is not the skeleton's, without comments
    traits: dict[Trait, int]  # each with its first line
    layout: int  # the same for two files that differ only in their names, words and comments
    code: tuple[str, ...]  # every line, without comments or indentation


def plain_words(text: str) -> str:
    return " ".join(WORD.findall(text.casefold()))


def scan(text: str, supplied: frozenset[str]) -> Scan:
    """`supplied` holds the lines that every student starts with, stripped."""
    text = text[:MOST_CHARACTERS]
    traits: dict[Trait, int] = {}
    number, seen = 1, 0

    def take_prose(found: re.Match[str]) -> str:
        nonlocal number, seen
        prose = found[0]
        is_remark = prose.startswith(REMARKS)
        if is_remark and prose in supplied:
            return ""
        if is_remark or prose.count(" ") >= 2:
            number, seen = number + text.count("\n", seen, found.start()), found.start()
            follows_supplied = number == 1 or lines[number - 2].strip() in supplied
            for at, part in enumerate(prose.split("\n"), number):
                if lines[at - 1].strip() not in supplied:
                    if trait := _prose(part, _kind(prose, follows_supplied)):
                        traits.setdefault(trait, at)
        return code_only(found)

    lines = text.split("\n")
    code = list(map(str.strip, PROSE.sub(take_prose, text).split("\n")))
    own = {n: line for n, line in enumerate(code, 1) if line and line not in supplied}
    for at, line in own.items():
        if defined := DEFINED.match(line):
            traits.setdefault(Trait("name", defined[1] or defined[2]), at)
    return Scan(own, traits, hash(layout_of("\n".join(filter(None, code)))), tuple(code))


def code_only(found: re.Match[str]) -> str:
    """In place of a match of PROSE: a string stays, and a remark leaves only its line ends."""
    return "\n" * found[0].count("\n") if found[0].startswith(REMARKS) else found[0]


def _kind(prose: str, follows_supplied: bool) -> Kind:
    """A docstring counts as a comment, unless it stands where the skeleton has one."""
    if not prose.startswith(REMARKS):
        return "message"
    return "docstring" if follows_supplied and prose[0] != "#" else "comment"


@lru_cache(maxsize=1024)
def _prose(part: str, kind: Kind) -> Trait | None:
    if kind == "message":
        words = plain_words(re.sub(r"\{[^{}]*\}|\\n", " ", part))
        return Trait(kind, words) if words.count(" ") >= 2 else None
    words = "" if FOR_TOOLS.match(part) else plain_words(part)
    return Trait(kind, words) if words else None


def layout_of(code: str) -> bytes:
    """Only the punctuation and the line ends."""
    return code.encode("ascii", "ignore").translate(ONE_QUOTE, NOT_LAYOUT)


def bare_layout(line: str) -> bytes:
    """The same, whatever is inside its strings."""
    return layout_of(PROSE.sub('""', line))


def numbers_in(code: str) -> set[str]:
    return set(re.findall(r"\b\d{1,9}\b", code))
