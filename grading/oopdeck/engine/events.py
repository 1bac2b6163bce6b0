"""What the engine reports as it carries out a job, and how that crosses a pipe.

Events travel as JSON and never as pickles, since student code runs in the process that sends them.
"""

import json
from collections.abc import Callable
from typing import Any, NamedTuple, get_args

from ..checks.failure import Frame
from ..submission.model import Problem
from ..tutor.outcome import Outcome
from .history import History, Stall


class Planned(NamedTuple):
    id: str
    task: str
    title: str
    is_private: bool


class Plan(NamedTuple):
    checks: list[Planned]


class Passed(NamedTuple):
    checks: list[str]  # with nothing more to say of them


class Judged(NamedTuple):
    check: str
    outcome: Outcome
    is_worded: bool = False  # by the check itself
    is_shortened: bool = False  # it was stopped at a shortened limit


class ProblemFound(NamedTuple):
    problem: Problem


class HistoryChanged(NamedTuple):
    history: History


class Remark(NamedTuple):
    text: str
    about: str


class Traced(NamedTuple):
    trace: dict[str, Any]


class Returned(NamedTuple):
    value: Any  # by the job's function


class Flaw(NamedTuple):
    text: str  # of an exception inside a diagnosis


class Fault(NamedTuple):
    text: str  # of why there can be no grade


# The rest are from a child process to its supervisor.


class SystemUsed(NamedTuple):
    pass


class JobEnded(NamedTuple):
    needs_a_new_process: bool


class OutOfMemory(NamedTuple):
    pass


class Crashed(NamedTuple):
    text: str


class GaveUp(NamedTuple):
    stall: Stall
    output: str


Event = (
    Plan | Passed | Judged | ProblemFound | HistoryChanged | Remark | Traced | Returned | Flaw
    | Fault | SystemUsed | JobEnded | OutOfMemory | Crashed | GaveUp
)  # fmt: skip
Emit = Callable[[Event], None]


def _stall(data: dict[str, Any]) -> Stall:
    culprit = Frame(*data["culprit"]) if data["culprit"] else None
    return Stall(data["reason"], [Frame(*frame) for frame in data["stack"]], culprit)


_KINDS = {kind.__name__: kind for kind in get_args(Event)}
_READERS: dict[object, Callable[[Any], object]] = {
    list[Planned]: lambda checks: [Planned(*fields) for fields in checks],
    Outcome: Outcome.from_json,
    Problem: lambda fields: Problem(**fields),
    History: lambda fields: History(**fields),
    Stall: _stall,
    str: str,
}
_encode = json.JSONEncoder(default=vars).encode


def encode(event: Event) -> str:
    return _encode([type(event).__name__, *event])


def decode(text: bytes) -> Event | None:
    """None for what is no event, such as one that the child's death has cut off."""
    try:
        name, *values = json.loads(text)
        kind = _KINDS[name]
        fields = zip(kind.__annotations__.values(), values, strict=True)
        event: Event = kind(*(_READERS[of](v) if of in _READERS else v for of, v in fields))
    except (ValueError, TypeError, KeyError):
        return None
    return event
