"""The assertions of a graded suite. None of them trusts the student's `__eq__`."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any

from .active import ENTERED
from .showing import Text, show, show_error
from .signals import Mismatch, marked_task

__all__ = ["Text", "expect", "expect_error", "expect_read_only", "expect_that"]

REACHED = count()  # the expectations so far, by which the tutor tells how far a check got


def expect(got: object, expected: object) -> None:
    """Plain values must be equal and of the same kind; other objects must be the very same."""
    next(REACHED)
    if not _same(got, expected):
        got_text, expected_text = show(got), show(expected)
        if got_text == expected_text:
            got_text += f" (another {type(got).__name__}, not the same one)"
        _fail(Mismatch(got, expected, got_text, expected_text))


def expect_that(got: object, holds: object, expected: str) -> None:
    """For a value with many right forms: `holds` says whether it is what `expected` describes."""
    next(REACHED)
    if not holds:
        _fail(Mismatch(got, expected, show(got), expected))


@contextmanager
def expect_error(kind: type[BaseException]) -> Iterator[None]:
    """The block must raise `kind`."""
    next(REACHED)
    try:
        yield
    except Exception as error:
        # These are slips on the way to the `raise`, and are best reported as themselves.
        if marked_task(error) or isinstance(error, NameError | AttributeError | RecursionError):
            raise
        if not isinstance(error, kind):
            raise Mismatch(error, kind, show_error(error), kind.__name__) from None
    else:
        _fail(Mismatch(None, kind, "no error", kind.__name__))


def expect_read_only(owner: object, name: str, new_value: object) -> None:
    """Assigning to the attribute must raise an exception and change nothing."""
    before = getattr(owner, name)
    try:
        setattr(owner, name, new_value)
    except RecursionError:
        raise
    except Exception:
        after = getattr(owner, name)
        if not _same(after, before):
            got = f"an error, but {name} became {show(after)}"
            raise Mismatch(after, before, got, "an error, and no change") from None
    else:
        raise Mismatch(
            Text("no error"), AttributeError, "no error", f"an error: {name} is read-only"
        )


def _fail(found: Mismatch) -> None:
    """The engine may be listing every case that is wrong, and then lets the check go on."""
    if not ENTERED:
        raise found
    ENTERED[-1].mismatch(found)


def _same(got: Any, expected: Any) -> bool:
    if got is expected:
        return True
    if isinstance(expected, bool):
        return type(got) is int and got == expected
    if isinstance(expected, float):
        return isinstance(got, int | float) and math.isclose(got, expected, abs_tol=1e-9)
    if isinstance(expected, int):
        return isinstance(got, int) and not isinstance(got, bool) and int(got) == expected
    if isinstance(expected, str):
        return isinstance(got, str) and str.__eq__(got, expected)
    if type(expected) in (list, tuple):
        same_shape = isinstance(got, type(expected)) and len(got) == len(expected)
        return same_shape and all(map(_same, got, expected))
    return type(expected) in (dict, set) and type(got) is type(expected) and got == expected
