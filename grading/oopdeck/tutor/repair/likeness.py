"""How alike two pieces of code are, by their words and their pairs of neighbouring words."""

import re
from itertools import pairwise

_WORD = re.compile(r"[^\W_]\w*|[-+*/%<>=!]+|[♠-♧]")


def features(text: str) -> set[str]:
    """Punctuation, `self` and leading underscores are a matter of style, and are left out."""
    words = [word for word in _WORD.findall(text) if word != "self"]
    return {*words, *map(" ".join, pairwise(words))}


def likeness(one: str, other: str) -> float:
    """From 0 to 1."""
    first, second = features(one), features(other)
    return len(first & second) / (len(first | second) or 1)
