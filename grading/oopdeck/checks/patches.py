"""Changes to the student's classes that last until the end of the check."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .active import context


@dataclass
class Calls:
    count: int = 0
    depth: int = 0


def replace(cls: type, name: str, replacement: Callable[..., Any]) -> None:
    """Call `replacement(original, self, ...)` in place of the method `name`.

    Every class that defines it, from `cls` up, is patched, since a call may come through `self`
    or through `super()`.
    """
    for owner in cls.__mro__[:-1]:
        original = vars(owner).get(name)
        if callable(original) and not isinstance(original, staticmethod):
            context().patch(owner, name, _standing_in(original, replacement))


def _standing_in(original: Callable[..., Any], replacement: Callable[..., Any]) -> Any:
    @functools.wraps(original)
    def method(*args: Any, **kwargs: Any) -> Any:
        return replacement(original, *args, **kwargs)

    return method


def watch(cls: type, name: str, then: Callable[[], object] | None = None) -> Calls:
    """Counts the calls of a method, in `count`, and calls `then` after each.

    A call that goes on through `super()` counts once.
    """
    calls = Calls()

    def counted(original: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        calls.count += calls.depth == 0
        calls.depth += 1
        try:
            result = original(*args, **kwargs)
        finally:
            calls.depth -= 1
        if then and calls.depth == 0:
            then()
        return result

    replace(cls, name, counted)
    return calls
