"""How alike two pieces of code are, by their words and their pairs of neighbouring words."""

import re
from functools import lru_cache
from itertools import pairwise

_WORD = re.compile(r"[^\W_]\w*|[-+*/%<>=!]+|[♠-♧]")


@lru_cache(maxsize=2048)
def features(text: str) -> frozenset[str]:
    """Punctuation, `self` and leading underscores are a matter of style, and are left out."""
    words = [word for word in _WORD.findall(text) if word != "self"]
    return frozenset([*words, *map(" ".join, pairwise(words))])


def likeness(one: str, other: str) -> float:
    """From 0 to 1."""
    first, second = features(one), features(other)
    return len(first & second) / (len(first | second) or 1)


def topic_of(text: str, present: str = "") -> str:
    """One name in a piece that says what it is about: the last that the student's line lacks."""
    names = re.findall(r"(?<![\"'\w])[a-zA-Z_]\w*", re.sub(r'"[^"]*"', "", text))
    unsaid = {"self", "not", "and", "or", "is", "in", "None", "True", "False", "len", "lambda"}
    new = [name for name in names if name not in unsaid and name not in present]
    return new[-1] if new else ""
