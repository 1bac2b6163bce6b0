"""A grader that asks many things about one folder, and starts only one process for them all."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ..course import Course, Stage
from ..engine.grading import Grading, Host
from ..engine.job import Ask
from ..runner.supervisor import Supervisor


def grader_for_one_folder(course: Course, stages: Iterable[Stage]) -> Grading:
    wanted = tuple(stages)
    return Grading(course, wanted, _OneVisit(Supervisor(course, course.with_foundations(wanted))))


class _OneVisit:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._open = ExitStack()
        self._ask: Ask | None = None

    @contextmanager
    def visit(self, folder: Path) -> Iterator[Ask]:
        self._ask = self._ask or self._open.enter_context(self._host.visit(folder))
        yield self._ask

    def close(self) -> None:
        try:
            self._open.close()
        finally:
            self._host.close()
