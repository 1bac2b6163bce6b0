"""Takes each hand-in through the cache or a worker to its result."""

from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass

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
from .pool import Pool


@dataclass(frozen=True)
class Marked:
    hand_in: HandIn
    work: Work
    result: Result


@dataclass(frozen=True)
class Unmarked:
    hand_in: HandIn
    reason: str


class Marking:
    """Only a few students' files are in memory at a time, however large the class is."""

    def __init__(self, course: Course, stages: Sequence[Stage], pool: Pool, cache: Cache) -> None:
        self.reused = 0  # how many results came from an earlier run
        self._course = course
        self._stages = stages
        self._pool = pool
        self._cache = cache
        self._running: dict[Future[Result], tuple[HandIn, Work]] = {}

    def each(self, hand_ins: Sequence[HandIn], backlog: int) -> Iterator[Marked | Unmarked]:
        """In the order in which they finish."""
        for hand_in in hand_ins:
            if known := self._start(hand_in):
                yield known
            while len(self._running) >= backlog:
                yield from self._collect()
        while self._running:
            yield from self._collect()

    def _start(self, hand_in: HandIn) -> Marked | Unmarked | None:
        try:
            work = take_in_latest(self._course, self._stages, hand_in)
        except Unreadable as error:
            return Unmarked(hand_in, str(error))
        except (GraderFault, MemoryError) as fault:
            return _not_their_fault(hand_in, str(fault) or "It ran out of memory.")
        except Exception as error:  # zipfile has many ways to fail, and none may stop the batch
            return Unmarked(hand_in, f"It cannot be read: {type(error).__name__}: {error}")
        if result := self._cache.get(work):
            self.reused += self._cache.is_from_an_earlier_run(work)
            return Marked(hand_in, work, result)
        self._running[self._pool.submit(work)] = hand_in, work
        return None

    def _collect(self) -> Iterator[Marked | Unmarked]:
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
                yield Marked(hand_in, work, result)

    def _require_a_working_grader(self) -> None:
        """If the reference cannot be graded either, the fault is not one student's."""
        upload = Upload("", DiskEntry(whole_reference(self._course)))
        try:
            self._pool.submit(take_in(self._course, self._stages, [upload])).result()
        except GraderFault as fault:
            raise GraderFault(f"Nobody can be graded, not even the reference. {fault}") from fault


def _not_their_fault(hand_in: HandIn, cause: str) -> Unmarked:
    return Unmarked(
        hand_in, f"The grader failed on it, and will try again in the next run: {cause}"
    )
