"""What the supervisor and a child process tell each other."""

from dataclasses import dataclass, field
from typing import Literal

from ..checks.declare import Check
from ..checks.failure import Frame
from ..course import Stage
from ..engine.loader import Cut
from ..submission.model import Problem, Source
from ..tutor.outcome import Outcome, Status

JOB_FILE = "job"  # pickled by the supervisor
EVENTS_FILE = "events"  # a JSON line from the child at each step; data only, never trusted code
NEXT_STAGE = '\n{"next": true}\n'  # the event between two stages of one child
SCRATCH = "scratch"  # the student's working folder

Reason = Literal["loop", "memory", "file", "waiting", "input", "crash"]


@dataclass(frozen=True)
class Stall:
    """Why a check had to be stopped from outside, and where it was."""

    reason: Reason
    stack: list[Frame]  # outermost first
    culprit: Frame | None  # the innermost of the student's calls that never returned


@dataclass
class History:
    """What one submission has done so far, so that no accident is waited for twice."""

    runaways: dict[tuple[str, str], Reason] = field(default_factory=dict)  # by file and function
    cuts: dict[str, Cut] = field(default_factory=dict)  # by file
    has_frozen: bool = False


@dataclass(frozen=True)
class Job:
    stage: Stage
    sources: dict[str, Source]
    readable: str  # the student's folder
    history: History
    done: dict[str, Status]  # the checks that earlier children ran
    stop_at_failure: bool
    # Stages for the same child to go on to, for as long as everything passes.
    then: tuple[Stage, ...] = ()


@dataclass
class Run:
    """One stage's checks, and the outcome of each that ran."""

    checks: list[Check] = field(default_factory=list)
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)

    @property
    def passes(self) -> set[str]:
        return {name for name, outcome in self.outcomes.items() if outcome.status == "passed"}

    @property
    def is_perfect(self) -> bool:
        return len(self.passes) == len(self.checks) > 0
