"""Turns the student's values into text that is short, safe and the same on every run."""

import inspect
import re
from collections.abc import Callable
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])

MAX_VALUE = 1_200  # well above a whole deck, so that an honest value is never cut
MAX_ITEMS = 60


class Text(str):
    """Text that a failure shows as it is, without quotes."""

    def __repr__(self) -> str:
        return str(self)


def seen_through(view: Callable[[Any], object]) -> Callable[[F], F]:
    """For an `expect_...` helper that reports `view(value)`: its transcript ends in that call."""

    def mark(helper: F) -> F:
        vars(helper)["seen_through"] = view.__name__
        return helper

    return mark


def backstage(helper: F) -> F:
    """Keep out of traces what this helper does with the student's code, such as making inputs."""
    vars(helper)["backstage"] = True
    return helper


def trace_note(remark: str) -> None:
    """Tell whoever follows a trace what a helper is doing. The recorder reads this very call."""


aside = trace_note  # as the suites in a stored workspace import it


def show(value: object, limit: int = MAX_VALUE) -> str:
    return tidy(_show(value, depth=3), limit)


def _show(value: Any, depth: int) -> str:
    if type(value) not in (list, tuple) or not depth:
        return _show_one(value)
    items = [_show(item, depth - 1) for item in value[:MAX_ITEMS]]
    if len(value) > MAX_ITEMS:
        items.append("...")
    if type(value) is list:
        return f"[{', '.join(items)}]"
    return f"({items[0]},)" if len(items) == 1 else f"({', '.join(items)})"


def _show_one(value: object) -> str:
    try:
        if inspect.isroutine(value):
            if value.__name__ == "<lambda>":
                return "a function, not called"
            owner = value.__qualname__.rpartition(".")[0]
            what = "method" if owner and not owner.endswith("<locals>") else "function"
            return f"the {what} {value.__name__} itself, not called"
        if isinstance(value, type):
            return value.__name__
        kind: type = type(value)
        if kind.__module__ != "builtins" and kind.__repr__ is object.__repr__:  # type: ignore[comparison-overlap]
            name = getattr(value, "name", None)
            return f"<{kind.__name__} {name}>" if isinstance(name, str) else _a(kind.__name__)
        return repr(value)
    except Exception:
        return _a(type(value).__name__)


def _a(kind: str) -> str:
    return f"<{'an' if kind[:1] in 'AEIOaeio' else 'a'} {kind}>"


def show_error(error: BaseException) -> str:
    try:
        reason = str(error)
    except Exception:
        reason = ""
    return tidy(f"{type(error).__name__}: {reason}" if reason else type(error).__name__)


def tidy(text: str, limit: int = MAX_VALUE) -> str:
    """Without addresses, or the long names by which Python knows a nested function or a class."""
    is_long, text = len(text) > 4 * limit, text[: 4 * limit]
    if "<" in text or " at 0x" in text:
        text = re.sub(r"\b(?:\w+\.)+<locals>\.(?:<lambda>\.<locals>\.)?", "", text)
        text = re.sub(r"<(?:\w+\.)*(\w+) object(?: \S+)? at 0x\w+>", lambda m: _a(m[1]), text)
        text = re.sub(r"<class '(?:\w+\.)+(\w+)'>", r"<class '\1'>", text)
        text = re.sub(r" at 0x[0-9a-fA-F]+", "", text)
    if is_long or len(text) > limit:
        text = f"{text[:limit]} ... (cut)"
    return text.encode("utf-8", "replace").decode("utf-8")
