"""The last layer: how the value that came out relates to the one that was expected."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from ..analysis.words import listed
from ..checks.showing import Text
from .errors.words import describe, kind


def relation(got: Any, expected: Any) -> str | None:
    for rule in (
        same_kind_of_object,
        wrong_kind,
        numbers_apart,
        text_apart,
        items_apart,
    ):
        if text := rule(got, expected):
            return text
    return None


def wanted_in_text(expected: Any) -> str:
    """What a text was expected to mention, as the suites word that."""
    return expected.partition("text that holds ")[2] if type(expected) is str else ""


def same_kind_of_object(got: Any, expected: Any) -> str | None:
    if type(got) is not type(expected) or type(got).__module__ == "builtins" or type(got) is Text:
        return None
    return (
        f"This is {kind(type(got).__name__)}, as it should be, but not the one that was expected."
    )


def wrong_kind(got: Any, expected: Any) -> str | None:
    plain = int, float, bool, list, tuple
    if type(expected) not in plain or type(got) is type(expected) or isinstance(got, Text):
        return None
    if {type(got), type(expected)} == {int, float} and got != expected:
        return None
    return f"The result is {describe(got)}, where {kind(type(expected).__name__)} is needed."


def numbers_apart(got: Any, expected: Any) -> str | None:
    if not {type(got), type(expected)} <= {int, float} or max(abs(got), abs(expected)) > 1000:
        return None
    if got == -expected:
        return "The size is right and the sign is wrong. Check the order in a subtraction."
    more = "more" if got > expected else "less"
    return f"This is {abs(got - expected):g} {more} than it should be."


def text_apart(got: Any, expected: Any) -> str | None:
    if type(got) is not str or type(expected) is not str or got == expected:
        return None
    if got.casefold() == expected.casefold():
        return "Only the capitals differ."
    return "Only the spaces differ." if got.split() == expected.split() else None


def items_apart(got: Any, expected: Any) -> str | None:
    if type(got) is Text and type(expected) is str and re.fullmatch(r"(\w{1,2}\W ?)+", expected):
        got, expected = got.split() if got != "[]" else [], expected.split()
    if type(got) not in (list, tuple) or type(expected) not in (list, tuple):
        return None
    if not all(type(item) in (str, int, float, bool, type(None)) for item in (*got, *expected)):
        return None
    lacking, extra = Counter(expected) - Counter(got), Counter(got) - Counter(expected)
    if not lacking and not extra:
        is_reversed = list(got) == list(expected)[::-1]
        return f"The right items are there, but in {'reverse' if is_reversed else 'another'} order."
    if (lacking and extra) or not got:
        return None
    return f"The rest is there, but {_some(lacking or extra)} {'missing' if lacking else 'extra'}."


def _some(items: Counter[Any]) -> str:
    names: Sequence[str] = [str(item) or "''" for item in items.elements()]
    if len(names) > 4:
        return f"{len(names)} items are"
    return f"{listed(names)} {'is' if len(names) == 1 else 'are'}"
