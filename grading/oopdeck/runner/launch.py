"""Starts child processes, by fork or by spawn, and waits for them to end."""

import os
import select
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ..checks import limits
from ..course import Course, Stage
from ..course.catalogue import PACKAGE
from ..errors import GraderFault
from .job import EVENTS_FILE
from .system import system_for

# Everything else in the environment may be a secret, or may change a grade.
PASSED_ON = ("PATH", "SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME")
FIXED = {"PYTHONUTF8": "1", "PYTHONHASHSEED": "0", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
BOOT = (
    "import sys; sys.path[:] = [p for p in sys.path if p] + sys.argv.pop(1).split('\\n');"
    "import gc; gc.disable(); from oopdeck.runner.host import main; main()"
)


class Spawner:
    """A new interpreter for each job."""

    def __init__(self, course: Course, start: str, folder: Path) -> None:
        self._course = course
        self._start = start
        self._folder = folder
        self._system = system_for(start, course.solutions)

    def run(self, job_folder: Path, stages: Sequence[Stage]) -> int | None:
        """Return the child's exit code; None if it fell silent and had to be killed."""
        process = self._start_host(stages, str(job_folder), subprocess.DEVNULL)
        progress = _Progress(job_folder)
        try:
            while progress.is_recent():
                with suppress(subprocess.TimeoutExpired):
                    return process.wait(timeout=1)
            return None
        finally:
            self._system.kill_tree(process.pid)
            process.wait()

    def close(self) -> None:
        return None

    def fault(self) -> GraderFault:
        log = (self._folder / "log").read_text(encoding="utf-8", errors="replace")
        return GraderFault(
            f"The grader could not start; this is not your code's fault.\n{log[-2000:]}"
        )

    def _start_host(
        self, stages: Sequence[Stage], job_folder: str, pipes: int
    ) -> "subprocess.Popen[bytes]":
        # Installed packages come first, ahead of any folder that might hold a student's pytest.py.
        installed_first = sorted(filter(None, sys.path), key=lambda p: not p.endswith("-packages"))
        paths = [str(PACKAGE.parent), *installed_first]
        arguments = ["\n".join(paths), str(self._course.root), self._start, job_folder]
        environment = {name: os.environ[name] for name in PASSED_ON if name in os.environ}
        with (self._folder / "log").open("wb") as log:
            return subprocess.Popen(
                [sys.executable, "-S", "-c", BOOT, *arguments, *(stage.id for stage in stages)],
                stdin=pipes,
                stdout=pipes,
                stderr=log,
                bufsize=0,
                cwd=self._folder,
                env=environment | FIXED,
                start_new_session=self._system.has_process_groups,
            )


class Forker(Spawner):
    """One host that has collected the suites, and a fork of it for each job."""

    def __init__(self, course: Course, stages: Sequence[Stage], folder: Path) -> None:
        super().__init__(course, "fork", folder)
        self._stages = stages
        self._host = self._start_host(stages, "", subprocess.PIPE)

    def run(self, job_folder: Path, stages: Sequence[Stage]) -> int | None:
        if self._host.poll() is not None:
            self.close()
            self._host = self._start_host(self._stages, "", subprocess.PIPE)
        assert self._host.stdin
        with suppress(BrokenPipeError):
            self._host.stdin.write(os.fsencode(job_folder) + b"\n")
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
        assert self._host.stdout
        while progress.is_recent():
            if select.select([self._host.stdout], [], [], 1)[0]:
                line = self._host.stdout.readline()
                return int(line) if line else None
        return None

    def close(self) -> None:
        self._host.kill()
        with self._host:  # closes its pipes and waits for it
            pass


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
