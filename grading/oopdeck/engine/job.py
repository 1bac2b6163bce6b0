"""What a host asks of the engine, and what comes of it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, Protocol

from ..course import Stage
from ..errors import GraderFault
from ..submission.model import Problem, Source
from ..tutor.outcome import Outcome, Status
from . import events
from .events import Event, Planned
from .history import History

if TYPE_CHECKING:
    from .suites import Case

REFERENCE = "the reference's "  # before the path of a file that stands in for the student's
PASSED = Outcome("passed")

# verdict: run the checks, and say what happened in each.
# trial: only pass or fail.
# diagnosis: find the cause of each check in `checks`, which are known to fail.
# trace: record one check, a line at a time.
# audit: run the stage's diagnoses, to see that none of them raises an exception.
# call: run the job's `function` where the student's code runs, and send back what it returns.
Purpose = Literal["verdict", "trial", "diagnosis", "trace", "audit", "call"]
Guarded = Callable[[Callable[[], object]], BaseException | None]  # returns what stopped the code
Function = Callable[["Job", "list[Case]", Guarded], object]  # can be pickled; returns JSON data


@dataclass(frozen=True)
class Job:
    purpose: Purpose
    stage: Stage
    sources: Mapping[str, Source]
    history: History
    checks: tuple[str, ...] | None = None  # by id; None for all
    left_out: frozenset[str] = frozenset()  # tasks
    known: Mapping[str, Status] = field(default_factory=dict)  # from earlier jobs
    stop_at_failure: bool = False
    is_experiment: bool = False  # the code is not the student's as it stands
    search: bool = True  # whether a diagnosis may search for a repair
    reference: Mapping[str, Source] = field(default_factory=dict)  # as far as it is needed
    function: Function | None = None

    def wants(self, check: str, task: str) -> bool:
        return (self.checks is None or check in self.checks) and task not in self.left_out


@dataclass
class Run:
    """What came of one job."""

    checks: list[Planned] = field(default_factory=list)
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    fatal: set[str] = field(default_factory=set)  # checks that cost a process
    worded: set[str] = field(default_factory=set)  # checks that worded their own outcomes
    remarks: list[tuple[str, str]] = field(default_factory=list)  # advice, and what it is about
    shortened: set[str] = field(default_factory=set)  # checks stopped at a shortened limit
    trace: dict[str, Any] = field(default_factory=dict)
    flaws: list[str] = field(default_factory=list)  # exceptions inside diagnoses
    returned: Any = None  # by the job's function

    @property
    def passes(self) -> set[str]:
        return {name for name, outcome in self.outcomes.items() if outcome.status == "passed"}

    @property
    def is_perfect(self) -> bool:
        return len(self.passes) == len(self.checks) > 0

    @property
    def statuses(self) -> dict[str, Status]:
        return {name: outcome.status for name, outcome in self.outcomes.items()}

    def failing(self, task: str) -> list[str]:
        """The task's checks that have no recorded pass."""
        return [c.id for c in self.checks if c.task == task and not self._has_passed(c.id)]

    def _has_passed(self, check: str) -> bool:
        return check in self.outcomes and self.outcomes[check].status == "passed"

    def keep_the_better(self, task: str, other: "Run") -> None:
        """Have as many of the task's checks pass as did in `other`, if that is more.

        Those that still fail keep their outcomes, which are true of this run's code.
        """
        failing, passes = self.failing(task), other.passes
        more = len(failing) - sum(c.task == task and c.id not in passes for c in self.checks)
        gained = [check for check in failing if check in passes]
        self.outcomes |= dict.fromkeys(gained[: max(more, 0)], PASSED)

    def waiting(self, job: Job) -> list[Planned]:
        """The checks that a verdict or a trial has yet to run."""
        statuses = {**job.known, **self.statuses}
        wanted = [check for check in self.checks if job.wants(check.id, check.task)]
        if job.stop_at_failure and any(statuses.get(c.id, "passed") != "passed" for c in wanted):
            return []
        return [check for check in wanted if check.id not in statuses]

    def add(self, rest: "Run") -> None:
        """Take in the run that went on from where this one stopped."""
        self.outcomes |= rest.outcomes
        self.problems += [problem for problem in rest.problems if problem not in self.problems]
        self.remarks += rest.remarks
        self.fatal |= rest.fatal
        self.worded |= rest.worded
        self.shortened |= rest.shortened

    def take(self, event: Event, history: History) -> None:
        match event:
            case events.Plan(checks):
                self.checks = self.checks or checks
            case events.Passed(names):
                planned = {check.id for check in self.checks}
                self.outcomes |= {name: PASSED for name in names if name in planned}
            case events.Judged(name) if any(check.id == name for check in self.checks):
                self.outcomes[name] = event.outcome
                if event.is_worded:
                    self.worded.add(name)
                if event.is_shortened:
                    self.shortened.add(name)
            case events.ProblemFound(problem) if problem not in self.problems:
                self.problems.append(problem)
            case events.HistoryChanged(changed):
                vars(history).update(vars(changed))
            case events.Remark(text, about):
                self.remarks.append((text, about))
            case events.Traced(trace):
                self.trace = trace
            case events.Returned(value):
                self.returned = value
            case events.Flaw(text):
                self.flaws.append(text)
            case events.Fault(text):
                raise GraderFault(text)


class Ask(Protocol):
    def __call__(self, job: Job, meanwhile: Callable[[], object] = ...) -> Run:
        """Carry out a job. A host that has to wait for it may call `meanwhile` first."""
