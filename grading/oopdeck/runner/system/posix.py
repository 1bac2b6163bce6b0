"""The runner's needs, met with POSIX limits, timers and process groups."""

import faulthandler
import os
import resource
import signal
import sys
from collections.abc import Sequence
from contextlib import suppress
from os import _exit, getpgrp, getpid, killpg, pread
from pathlib import Path
from signal import ITIMER_PROF, SIGKILL, setitimer
from typing import NoReturn

from ... import limits
from .portable import System

PAGE_BYTES = resource.getpagesize()


class PosixSystem(System):
    def __init__(self, hidden: Sequence[Path], suites: Sequence[Path]) -> None:
        super().__init__(hidden, suites)
        self._status: int | None = None

    def _prepare(self, supervisor: int) -> None:
        if sys.platform == "linux":
            from . import confinement

            confinement.prepare(self._hidden, self._suites)

    def _confine(self, scratch: Path, readable: Path) -> None:
        faulthandler.register(signal.SIGPROF, self._dump, all_threads=True, chain=True)
        _limit(resource.RLIMIT_CORE, 0)
        _limit(resource.RLIMIT_FSIZE, limits.FILE_BYTES)
        if sys.platform != "linux":
            return  # macOS refuses or ignores a memory limit; the watchdog's still holds
        from . import confinement

        with suppress(OSError):
            self._status = os.open("/proc/self/stat", os.O_RDONLY)
            # Not RLIMIT_AS, which counts the room that each thread reserves and never uses.
            _limit(resource.RLIMIT_DATA, int(self._status_fields()[20]) + limits.HARD_MEMORY_BYTES)
        confinement.confine(scratch, readable, self._hidden, self._suites)

    def _status_fields(self) -> list[bytes]:
        assert self._status is not None
        return pread(self._status, 1024, 0).rpartition(b")")[2].split()

    def memory(self) -> int:
        with suppress(OSError):
            if self._status is not None:
                return int(self._status_fields()[21]) * PAGE_BYTES
        return super().memory()

    def overgrown_files(self) -> set[Path]:
        return set()  # the system refuses the write

    def is_waiting(self) -> bool:
        try:
            return self._status is None or self._status_fields()[0] != b"R"
        except OSError:
            return True

    def die_after(self, cpu_seconds: float) -> None:
        setitimer(ITIMER_PROF, cpu_seconds)

    def leave(self) -> NoReturn:
        try:
            if getpgrp() == getpid():
                killpg(0, SIGKILL)
        finally:
            _exit(0)


def _limit(kind: int, value: int) -> None:
    with suppress(ValueError, OSError):  # a lower limit is in force already
        resource.setrlimit(kind, (value, value))
