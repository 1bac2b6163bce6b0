"""Takes each hand-in through the cache or a runner to its result."""

from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from typing import Protocol

from ...course import Course, Stage
from ...course.scratch import whole_reference
from ...errors import GraderFault
from ...result import Result
from ..intake.arrange import Work, take_in
from ..intake.entries import DiskEntry, Unreadable
from ..intake.hand_in import HandIn
from ..intake.latest import take_in_latest
from ..intake.unpack import Upload
from .cache import Cache


class Runner(Protocol):
    """Runs one student's code, somewhere apart from the grades."""

    name: str  # a result is used again only by a runner of the same name
    size: int  # how many it runs at once

    def submit(self, work: Work) -> Future[Result]:
        """The future may be done already. It raises GraderFault if there is no result."""


@dataclass(frozen=True)
class Graded:
    hand_in: HandIn
    work: Work
    result: Result


@dataclass(frozen=True)
class Ungraded:
    hand_in: HandIn
    reason: str


class Scheduler:
    """Only a few students' files are in memory at a time, however large the class is."""

    def __init__(
        self, course: Course, stages: Sequence[Stage], runner: Runner, cache: Cache
    ) -> None:
        self.reused = 0  # how many results came from an earlier run
        self._course = course
        self._stages = stages
        self._runner = runner
        self._cache = cache
        self._running: dict[Future[Result], tuple[HandIn, Work]] = {}

    def each(self, hand_ins: Sequence[HandIn], backlog: int) -> Iterator[Graded | Ungraded]:
        """In the order in which they finish."""
        for hand_in in hand_ins:
            if known := self._start(hand_in):
                yield known
            while len(self._running) >= backlog:
                yield from self._collect()
        while self._running:
            yield from self._collect()

    def _start(self, hand_in: HandIn) -> Graded | Ungraded | None:
        try:
            work = take_in_latest(self._course, self._stages, hand_in)
        except Unreadable as error:
            return Ungraded(hand_in, str(error))
        except (GraderFault, MemoryError) as fault:
            return _not_their_fault(hand_in, str(fault) or "It ran out of memory.")
        except Exception as error:  # zipfile has many ways to fail, and none may stop the batch
            return Ungraded(hand_in, f"It cannot be read: {type(error).__name__}: {error}")
        if result := self._cache.get(work):
            self.reused += self._cache.is_from_an_earlier_run(work)
            return Graded(hand_in, work, result)
        self._running[self._runner.submit(work)] = hand_in, work
        return None

    def _collect(self) -> Iterator[Graded | Ungraded]:
        # With a timeout, since Windows does not let Ctrl-C into an endless wait.
        for future in wait(self._running, timeout=1, return_when=FIRST_COMPLETED).done:
            hand_in, work = self._running.pop(future)
            try:
                result = future.result()
            except GraderFault as fault:
                self._require_a_working_grader()
                yield _not_their_fault(hand_in, str(fault))
            else:
                self._cache.put(work, result)
                yield Graded(hand_in, work, result)

    def _require_a_working_grader(self) -> None:
        """If the reference cannot be graded either, the fault is not one student's."""
        upload = Upload("", DiskEntry(whole_reference(self._course)))
        try:
            self._runner.submit(take_in(self._course, self._stages, [upload])).result()
        except GraderFault as fault:
            raise GraderFault(f"Nobody can be graded, not even the reference. {fault}") from fault


def _not_their_fault(hand_in: HandIn, cause: str) -> Ungraded:
    return Ungraded(
        hand_in, f"The grader failed on it, and will try again in the next run: {cause}"
    )
