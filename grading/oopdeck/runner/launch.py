"""Starts child processes, by fork or by spawn, and waits for them to end."""

import select
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from .. import limits
from ..course import Course, Stage
from .host_process import HostProcess, new_host
from .job import EVENTS_FILE
from .system import system_for


class Spawner:
    """A new interpreter for each job."""

    def __init__(self, course: Course, start: str) -> None:
        self.last_words = ""  # of the latest host to end
        self._course = course
        self._start = start
        self._system = system_for(start, course.solutions)

    def run(self, job_folder: Path, stages: Sequence[Stage]) -> int | None:
        """Return the child's exit code; None if it fell silent and had to be killed."""
        host = self._start_host(stages, str(job_folder))
        progress = _Progress(job_folder)
        try:
            while progress.is_recent():
                with suppress(subprocess.TimeoutExpired):
                    return host.process.wait(timeout=1)
            return None
        finally:
            self._system.kill_tree(host.process.pid)
            self.last_words = host.close()

    def close(self) -> None:
        return None

    def _start_host(self, stages: Sequence[Stage], job_folder: str | None) -> HostProcess:
        host = new_host()
        host.send([str(self._course.root), self._start, job_folder, [s.id for s in stages]])
        return host


class Forker(Spawner):
    """One host that has collected the suites, and a fork of it for each job."""

    def __init__(self, course: Course, stages: Sequence[Stage]) -> None:
        super().__init__(course, "fork")
        self._stages = stages
        self._host = self._start_host(stages, None)

    def run(self, job_folder: Path, stages: Sequence[Stage]) -> int | None:
        if self._host.process.poll() is not None:
            self.close()
            self._host = self._start_host(self._stages, None)
        self._host.send(str(job_folder))
        pid = self._reply(_Progress(job_folder))
        code = None
        try:
            code = self._reply(_Progress(job_folder)) if pid else None
            return code
        finally:
            if code is None:
                if pid:
                    self._system.kill_tree(pid)
                self.close()

    def _reply(self, progress: "_Progress") -> int | None:
        replies = self._host.process.stdout
        assert replies
        while progress.is_recent():
            if select.select([replies], [], [], 1)[0]:
                line = replies.readline()
                return int(line) if line else None
        return None

    def close(self) -> None:
        self.last_words = self._host.close()


class _Progress:
    """The backstop: a child that reports nothing for very long is given up on."""

    def __init__(self, job_folder: Path) -> None:
        self._events = job_folder / EVENTS_FILE
        self._size = 0
        self._changed = time.monotonic()

    def is_recent(self) -> bool:
        if time.monotonic() - self._changed < limits.BACKSTOP_SECONDS:
            return True
        size, self._size = self._size, self._events.stat().st_size
        self._changed = time.monotonic()
        return self._size > size
