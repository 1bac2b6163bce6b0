"""What is known about a check that did not pass."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from types import CodeType, FrameType
from typing import Any, NamedTuple

from ..analysis.syntax import Function, function_at
from ..submission.model import Source
from .signals import Endless, Interrupted, Mismatch


class Frame(NamedTuple):
    filename: str
    line: int
    function: str


@dataclass
class Failure:
    check: str
    error: BaseException
    frames: list[tuple[FrameType, int]]  # of the error's traceback, outermost first, with lines
    about: str  # the function or class that the check is about
    executed: list[CodeType]  # the student's functions that ran
    files: Mapping[str, Source]  # the student's, by filename
    printed: str = ""
    # The student's lines that ran, as (filename, line), in the order in which each last ran.
    lines: list[tuple[str, int]] = field(default_factory=list)

    @property
    def got(self) -> Any:
        """The wrong value; or the exception, if there was one instead."""
        return self.error.got if isinstance(self.error, Mismatch) else self.error

    @cached_property
    def told_from(self) -> list[tuple[FrameType, int]]:
        """The frames whose source tells the story, the best first: `retold` helpers, the check."""
        return [
            (frame, line)
            for frame, line in reversed(self.frames)
            if frame.f_code.co_filename not in self.files
            and {"check", "retold"} & getattr(_function_of(frame), "__dict__", {}).keys()
        ]

    @property
    def timed_out(self) -> bool:
        return isinstance(self.error, Endless | Interrupted)

    @property
    def raised_in(self) -> str | None:
        """The name of the innermost function that the exception passed through."""
        return self.frames[-1][0].f_code.co_name if self.frames else None

    def uses(self, snippet: str, within: str = "") -> bool:
        """Whether `snippet` is in a function that ran, and whose name starts with `within`."""
        named = (function for function in self.functions if function.name.startswith(within))
        return any(snippet in ast.unparse(function.node) for function in named)

    def ran(self, name: str) -> bool:
        """Whether the student's function, or `Class.method`, ran."""
        return any(function.name == name for function in self.functions)

    @cached_property
    def functions(self) -> list[Function]:
        """The student's functions that ran, the latest first."""
        found = (
            function_at(self.files[code.co_filename], code.co_firstlineno)
            for code in reversed(self.executed)
            if code.co_name != "<module>"
        )
        return list(dict.fromkeys(filter(None, found)))

    @property
    def expected(self) -> Any:
        return self.error.expected if isinstance(self.error, Mismatch) else None


def _function_of(frame: FrameType) -> object:
    return frame.f_globals.get(frame.f_code.co_name)
