"""A trace of who handles a call."""

import inspect
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

from ..engine.sandbox.guard import PACKAGE
from .choosing import REFERENCE
from .output import show_message

MAX_CALLS, MAX_VALUE = 60, 60
NOT_PLAIN_CALLS = inspect.CO_GENERATOR | inspect.CO_COROUTINE


@dataclass(eq=False)
class _Call:
    text: str
    frame: FrameType | None = None  # while it is running
    result: str = ""
    inner: list["_Call"] = field(default_factory=list)


@contextmanager
def show_calls(depth: int | None = None) -> Iterator[None]:
    """In a `with` block, show each call to the course's code or a cell's, `depth` levels deep.

    A method is named by the class that supplied it. Reading a property is left out.
    """
    recorder = _Recorder(sys.maxsize if depth is None else depth)
    previous = sys.getprofile()
    sys.setprofile(recorder.notice)
    try:
        yield
    finally:
        sys.setprofile(previous)
        lines = [line for call in recorder.stack[0].inner for line in _lines(call, "", "")]
        if recorder.count > MAX_CALLS:
            lines.append(f"... and {recorder.count - MAX_CALLS} more calls")
        show_message("\n".join(lines) or "No method or function was called.", "note")


class _Recorder:
    def __init__(self, depth: int) -> None:
        self.stack = [_Call("")]
        self.count = 0
        self._depth = depth

    def notice(self, frame: FrameType, event: str, value: Any) -> None:
        if event == "call" and len(self.stack) <= self._depth and (text := _describe(frame)):
            call = _Call(text, frame)
            self.count += 1
            if self.count <= MAX_CALLS:
                self.stack[-1].inner.append(call)
            self.stack.append(call)
        elif event == "return" and frame is self.stack[-1].frame:
            call = self.stack.pop()
            call.frame, call.result = None, "" if value is None else f" → {_brief(value)}"


def _lines(call: _Call, branch: str, margin: str) -> Iterator[str]:
    yield branch + call.text + call.result
    for inner in call.inner:
        fork, below = ("└─ ", "   ") if inner is call.inner[-1] else ("├─ ", "│  ")
        yield from _lines(inner, margin + fork, margin + below)


def _describe(frame: FrameType) -> str | None:
    """The call as the student would write it, or None if it is only noise."""
    code = frame.f_code
    if not _is_worth_showing(frame):
        return None
    values = [frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount]]
    owners = type(values[0]).__mro__ if values else ()
    for owner in owners:
        member = vars(owner).get(code.co_name)
        if isinstance(member, property) and getattr(member.fget, "__code__", None) is code:
            return None
        if getattr(member, "__code__", None) is code:
            return f"{owner.__name__}.{code.co_name}({', '.join(map(_brief, values[1:]))})"
    return f"{code.co_name}({', '.join(map(_brief, values))})"


def _is_worth_showing(frame: FrameType) -> bool:
    code, module = frame.f_code, _module(frame)
    if code.co_name.startswith("<") or code.co_flags & NOT_PLAIN_CALLS:
        return False
    if code.co_filename == "<string>":  # written by @dataclass
        return False
    if code.co_filename.startswith(REFERENCE):  # its private helpers are the student's to design
        return not code.co_name.startswith("_") or code.co_name.endswith("__")
    if module.startswith(f"{PACKAGE}.given"):
        return not _module(frame.f_back).startswith(f"{PACKAGE}.given")
    return module == "__main__" or module.startswith(f"{PACKAGE}.")


def _module(frame: FrameType | None) -> str:
    return str(frame.f_globals.get("__name__")) if frame else ""


def _brief(value: Any) -> str:
    kind: Any = type(value)
    try:
        if kind is list and list not in map(type, value):
            text = f"[{', '.join(map(_brief, value[:MAX_VALUE]))}]"
        elif kind.__repr__ is not object.__repr__:
            text = repr(value)
        else:
            text = f"<{kind.__name__}>" if kind.__str__ is object.__str__ else str(value)
    except Exception:  # it may be half built
        text = f"<{kind.__name__}>"
    return text if len(text) <= MAX_VALUE else f"{text[: MAX_VALUE - 3]}..."
