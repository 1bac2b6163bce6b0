"""Grades folders, with the student's code in supervised processes."""

import sys
from collections.abc import Iterable

from .course import Course, Stage
from .engine.grading import Grading, Host


class Grader(Grading):
    """Grades any number of folders, one at a time. Use it in a `with` block.

    Making one starts a process in the background. Naming `stages` makes that quicker, and
    limits it to those.
    """

    def __init__(self, course: Course, stages: Iterable[Stage] | None = None) -> None:
        wanted = course.stages if stages is None else tuple(stages)
        super().__init__(course, wanted, _host(course, course.with_foundations(wanted)))


def _host(course: Course, stages: tuple[Stage, ...]) -> Host:
    if sys.platform == "emscripten":  # a browser has no processes, and is its own sandbox
        from .engine.local import LocalHost
        from .engine.sandbox.context import Context
        from .submission import read_given

        return LocalHost(Context(course, read_given(course)))
    from .runner.supervisor import Supervisor

    return Supervisor(course, stages)
