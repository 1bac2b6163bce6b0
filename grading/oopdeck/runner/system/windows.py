"""The runner's needs, met with Windows' handles and a job object."""

import ctypes
import struct
import sys
from ctypes import c_void_p
from pathlib import Path

from ...limits import HARD_MEMORY_BYTES
from .portable import System

assert sys.platform == "win32"

SYNCHRONIZE = 0x100000
EXTENDED_LIMITS = 9
LIMIT_PROCESS_MEMORY, DIE_ON_UNHANDLED_EXCEPTION, KILL_ON_JOB_CLOSE = 0x100, 0x400, 0x2000
# JOBOBJECT_EXTENDED_LIMIT_INFORMATION: the basic limits, six counters, four sizes of memory.
JOB_LIMITS = struct.Struct("qqINNINII6Q4N")
MEMORY_COUNTERS = struct.Struct("II8N")  # PROCESS_MEMORY_COUNTERS; the fourth is what is in use
THIS_PROCESS = c_void_p(-1)

# None of these calls waits. Keeping the GIL spares the watchdog a queue behind a busy check.
_kernel = ctypes.PyDLL("kernel32")
_kernel.OpenProcess.restype = c_void_p
_kernel.CreateJobObjectW.restype = c_void_p


class WindowsSystem(System):
    def _prepare(self, supervisor: int) -> None:
        # A handle goes on meaning that process, whereas Windows soon gives its number to another.
        self._supervisor = c_void_p(_kernel.OpenProcess(SYNCHRONIZE, False, supervisor))

    def _confine(self, scratch: Path, readable: Path) -> None:
        """Only this process holds the job, so all that it started ends with it, however it ends."""
        job = c_void_p(_kernel.CreateJobObjectW(None, None))
        flags = LIMIT_PROCESS_MEMORY | DIE_ON_UNHANDLED_EXCEPTION | KILL_ON_JOB_CLOSE
        memory = self.memory() + HARD_MEMORY_BYTES
        settings = JOB_LIMITS.pack(0, 0, flags, *[0] * 12, memory, 0, 0, 0)
        if job and _kernel.SetInformationJobObject(job, EXTENDED_LIMITS, settings, len(settings)):
            _kernel.AssignProcessToJobObject(job, THIS_PROCESS)

    def memory(self) -> int:
        counters = ctypes.create_string_buffer(MEMORY_COUNTERS.size)
        _kernel.K32GetProcessMemoryInfo(THIS_PROCESS, counters, MEMORY_COUNTERS.size)
        return int(MEMORY_COUNTERS.unpack(counters.raw)[3])

    def is_orphaned(self) -> bool:
        return bool(_kernel.WaitForSingleObject(self._supervisor, 0) == 0)
