"""What is known about a check that did not pass."""

from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any, NamedTuple

from .signals import Mismatch


class Frame(NamedTuple):
    filename: str
    line: int
    function: str


@dataclass(frozen=True)
class Diagnosis:
    name: str  # the same for every student with this misconception
    text: str
    where: str | None = None  # a line, if one is known to be at fault
    about: str | None = None  # or else a function or class


@dataclass
class Failure:
    check: str
    error: BaseException
    frames: list[tuple[FrameType, int]]  # of the error's traceback, outermost first, with lines
    about: str  # the function or class that the check is about
    executed: list[CodeType] = field(default_factory=list)  # the student's functions that ran

    @property
    def got(self) -> Any:
        """The wrong value; or the exception, if there was one instead."""
        return self.error.got if isinstance(self.error, Mismatch) else self.error

    @property
    def expected(self) -> Any:
        return self.error.expected if isinstance(self.error, Mismatch) else None
