"""Turns the student's values into text that is short, safe and the same on every run."""

import inspect
import re

MAX_VALUE = 1_200  # well above a whole deck, so that an honest value is never cut


class Text(str):
    """Text that a failure shows as it is, without quotes."""

    def __repr__(self) -> str:
        return str(self)


def show(value: object) -> str:
    if isinstance(value, list | tuple) and type(value) in (list, tuple):
        items = ", ".join(_show_one(item) for item in value[:60]) + ", ..." * (len(value) > 60)
        return tidy(
            f"[{items}]" if isinstance(value, list) else f"({items}{',' * (len(value) == 1)})"
        )
    return tidy(_show_one(value))


def _show_one(value: object) -> str:
    try:
        if inspect.isroutine(value):
            return f"the method {value.__name__} itself, not called"
        if isinstance(value, type):
            return value.__name__
        kind: type = type(value)
        if kind.__module__ != "builtins" and kind.__repr__ is object.__repr__:  # type: ignore[comparison-overlap]
            name = getattr(value, "name", None)
            return f"<{kind.__name__} {name}>" if isinstance(name, str) else f"<a {kind.__name__}>"
        return repr(value)
    except Exception:
        return f"<a {type(value).__name__}>"


def show_error(error: BaseException) -> str:
    try:
        reason = str(error)
    except Exception:
        reason = ""
    return tidy(f"{type(error).__name__}: {reason}" if reason else type(error).__name__)


def tidy(text: str, limit: int = MAX_VALUE) -> str:
    if len(text) > limit:
        text = f"{text[:limit]} ... (cut)"
    text = re.sub(r" at 0x[0-9a-fA-F]+", "", text)
    return text.encode("utf-8", "replace").decode("utf-8")
