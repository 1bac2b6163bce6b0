"""The runner's needs, met with POSIX limits, timers and process groups."""

import faulthandler
import os
import resource
import signal
import sys
import time
from _thread import get_ident
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from os import pread
from pathlib import Path
from resource import RUSAGE_SELF, getrusage
from signal import ITIMER_PROF, setitimer

from ... import limits
from . import confinement
from .portable import System


class PosixSystem(System):
    def __init__(self, reference: Path) -> None:
        super().__init__(reference)
        self._status: int | None = None

    def prepare(self) -> None:
        confinement.prepare(self._reference)

    def _confine(self, scratch: Path, readable: Path) -> bool:
        faulthandler.register(signal.SIGPROF, self._dump, all_threads=True, chain=True)
        _limit(resource.RLIMIT_CORE, 0)
        _limit(resource.RLIMIT_FSIZE, limits.FILE_BYTES)
        if sys.platform != "linux":
            return False  # macOS refuses or ignores a memory limit; the watchdog's still holds
        with suppress(OSError):
            self._status = os.open("/proc/self/stat", os.O_RDONLY)
            address_space = int(self._status_fields()[20])
            _limit(resource.RLIMIT_AS, address_space + limits.HARD_MEMORY_BYTES)
        return confinement.confine(scratch, readable, self._reference)

    def _status_fields(self) -> list[bytes]:
        assert self._status is not None
        return pread(self._status, 1024, 0).rpartition(b")")[2].split()

    def cpu_clock(self) -> Callable[[], float]:
        if not hasattr(time, "pthread_getcpuclockid"):
            return super().cpu_clock()
        return partial(time.clock_gettime, time.pthread_getcpuclockid(get_ident()))

    def memory(self) -> int:
        return getrusage(RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)

    def overgrown_files(self) -> set[Path]:
        return set()  # the system refuses the write

    def is_waiting(self) -> bool:
        try:
            return self._status is None or self._status_fields()[0] != b"R"
        except OSError:
            return True

    def die_after(self, cpu_seconds: float) -> None:
        setitimer(ITIMER_PROF, cpu_seconds)

    def leave(self) -> None:
        return None  # `kill_tree` ends the whole process group

    def kill_tree(self, pid: int) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)


def _limit(kind: int, value: int) -> None:
    with suppress(ValueError, OSError):  # a lower limit is in force already
        resource.setrlimit(kind, (value, value))
