"""The things in a file that its author chose, and that a copy would keep.

Files are scanned and not parsed: that is several times as quick, and works on broken code.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ...reports.excerpts import MOST_CHARACTERS, block_around
from ...result import CheckResult

Kind = Literal["comment", "docstring", "message", "name", "mistake", "odd mistake", "file"]

PROSE = re.compile(
    r"""(\#[^\n]*|\"\"\".*?(?:\"\"\"|\Z)|'''.*?(?:'''|\Z))"""
    r"""|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?""",
    re.DOTALL,
)
FOR_TOOLS = re.compile(r"#(!|\W*(type:|noqa|pylint|pragma|fmt:|ruff|coding|todo\W*$))", re.I)
DEFINED = re.compile(r"(?:def|class|for) (\w+)|(?:self\.)?(\w+)(?: ?:[^=]+)? ?=(?!=)")
IDENTIFIER = re.compile(r"[^\W\d]\w*")
WORD = re.compile(r"[^\W_]+")


class Trait(NamedTuple):
    kind: Kind
    text: str  # in a plain form, so that case, spacing and punctuation make no difference


@dataclass(frozen=True)
class Scan:
    own_lines: dict[int, str]  # the code that is not the skeleton's, without comments
    traits: dict[Trait, int]  # each with its first line
    layout: int  # the same for two files that differ only in their names, words and comments


def plain_words(text: str) -> str:
    return " ".join(WORD.findall(text.casefold()))


def scan(text: str, supplied: frozenset[str]) -> Scan:
    """`supplied` holds the lines that every student starts with, stripped."""
    text = text[:MOST_CHARACTERS]
    lines = [line.strip() for line in text.split("\n")]
    traits: dict[Trait, int] = {}
    number, seen = 1, 0

    def take_prose(found: re.Match[str]) -> str:
        nonlocal number, seen
        number, seen = number + text.count("\n", seen, found.start()), found.start()
        for at, part in enumerate(found[0].split("\n"), number):
            if lines[at - 1] not in supplied:
                follows_supplied = number == 1 or lines[number - 2] in supplied
                if trait := _prose(part, found, follows_supplied):
                    traits.setdefault(trait, at)
        return "\n" * found[0].count("\n") if found[1] else found[0]

    code = [line.strip() for line in PROSE.sub(take_prose, text).split("\n")]
    own = {n: line for n, line in enumerate(code, 1) if line and line not in supplied}
    for at, line in own.items():
        if defined := DEFINED.match(line):
            traits.setdefault(Trait("name", defined[1] or defined[2]), at)
    return Scan(own, traits, hash(_without_names("\n".join(filter(None, code)))))


def _prose(part: str, found: re.Match[str], follows_supplied: bool) -> Trait | None:
    """A docstring counts as a comment, unless it stands where the skeleton has one."""
    if found[1]:
        words = "" if FOR_TOOLS.match(part) else plain_words(part)
        is_docstring = follows_supplied and found[1][0] != "#"
        return Trait("docstring" if is_docstring else "comment", words) if words else None
    words = plain_words(re.sub(r"\{[^{}]*\}|\\n", " ", part)) if " " in part else ""
    return Trait("message", words) if words.count(" ") >= 2 else None


def mistakes(
    text: str, found: Scan, failures: list[tuple[CheckResult, int]], usual_numbers: frozenset[str]
) -> Iterator[tuple[Trait, int]]:
    """A function that fails a check, whatever its variables are called.

    A mistake that the tutor knows by name is one that many make. A number from nowhere is odd.
    """
    lines = text[:MOST_CHARACTERS].split("\n")
    for check, number in failures:
        if 0 < number <= len(lines):
            own = {
                n: found.own_lines[n] for n in block_around(lines, number) if n in found.own_lines
            }
            odd = [n for n, line in own.items() if numbers_in(line) - usual_numbers]
            if odd or (own and not check.misconception):
                key = f"{check.id} {_without_names(' '.join(own.values()))}"
                at = odd[0] if odd else max(number, min(own))
                yield Trait("odd mistake" if odd else "mistake", key), at


def numbers_in(code: str) -> set[str]:
    return set(re.findall(r"\b\d{1,9}\b", code))


def _without_names(code: str) -> str:
    return IDENTIFIER.sub("n", code).replace(" ", "").replace("'", '"')
