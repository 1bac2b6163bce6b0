"""What the recorder keeps of each step, before it is put into words."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from .snapshot import Box, Value

CHECK = "the check"  # stands where a file's path would
SHARED = -1  # the key of the scope that holds a file's own variables


class Scope(NamedTuple):
    """The variables of one call."""

    key: int
    title: str
    names: dict[str, Value]


@dataclass
class Moment:
    kind: Literal["check", "call", "line", "raise", "skip", "fold"]
    file: str
    line: int
    last_line: int
    scopes: list[Scope]  # the outermost first
    boxes: dict[int, Box]
    depth: int
    is_resumed: bool = False  # the line was shown before, when it made a call
    has_returned: bool = False
    condition: bool | None = None  # how the test of an `if` or a `while` came out
    result: Value | None = None
    notes: list[str] = field(default_factory=list)
    told: Callable[[bool], str] | None = None  # a check's line, given whether it is the last
    only_looks: bool = False  # it is an expectation
