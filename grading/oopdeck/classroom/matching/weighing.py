"""When what two submissions share is enough to list."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ...reports.class_rows import Row, folded
from .course_text import ENOUGH
from .reference import Finding
from .traits import Trait, plain_words

ENOUGH_IN_ALL = 30.0  # over all the files, where no one file has enough
LONG_FILE = 10  # lines of one's own, from which two files are seldom laid out alike by chance
WHAT = {
    "file": "the same code throughout the file",
    "mistake": "the same function, failing the same check",
    "odd mistake": "the same odd number, in the same failing function",
}


class File(NamedTuple):
    path: str
    layout: int
    own_lines: int
    comments: int  # a hash of them all


Findings = dict[tuple[str, str], list[tuple[Finding, int | None]]]  # by the two files' paths


def in_context(
    trait: Trait, weight: float, one: File, two: File, is_rare_layout: bool
) -> tuple[str, float]:
    """What to call the trait, and what it weighs in these two files."""
    what = WHAT.get(trait.kind, f"the same {trait.kind}")
    is_alike = one.layout == two.layout and one.own_lines > 3
    if not (is_alike and (_is_phrase(trait) or trait.kind == "mistake")):
        return what, weight
    weight *= min(5 if is_rare_layout else 2.5, one.own_lines / 3)
    has_all_comments = trait.kind == "comment" and one.comments == two.comments
    if has_all_comments and is_rare_layout and one.own_lines >= LONG_FILE:
        weight = max(weight, ENOUGH)
    return f"{what}, in files that are laid out alike line for line", weight


def is_enough(findings: Findings) -> bool:
    weights = [sum(finding.weight for finding, _ in group) for group in findings.values()]
    return max(weights, default=0) >= ENOUGH or sum(weights) >= ENOUGH_IN_ALL


def _is_phrase(trait: Trait) -> bool:
    return trait.kind in ("comment", "docstring") and " " in trait.text


def _names(comment: Trait, row: Row) -> bool:
    name, words = _plain(row.name), _plain(comment.text)
    if len(name) == 1:  # some downloads run the surname and the given name together
        return any(name[0] in (a + b, b + a) for a, b in pairwise(words))
    return bool(name) and set(name) <= set(words)


@lru_cache(maxsize=4096)
def _plain(text: str) -> list[str]:
    return plain_words(folded(text)).split()


def is_signed(trait: Trait, holders: list[Row]) -> bool:
    """Whether it is a comment that names one of those who have it."""
    return _is_phrase(trait) and any(_names(trait, row) for row in holders)
