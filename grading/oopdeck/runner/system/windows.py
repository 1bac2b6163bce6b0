"""A Windows job object: a limit on memory, and an end to all that the process starts."""

import ctypes
import struct
import sys

EXTENDED_LIMITS = 9
LIMIT_PROCESS_MEMORY, DIE_ON_UNHANDLED_EXCEPTION, KILL_ON_JOB_CLOSE = 0x100, 0x400, 0x2000


def join_a_job(memory_bytes: int) -> None:
    """Only this process holds the job, so the job closes when the process ends, however it ends."""
    if sys.platform != "win32":
        return
    kernel = ctypes.WinDLL("kernel32")
    kernel.CreateJobObjectW.restype = kernel.GetCurrentProcess.restype = ctypes.c_void_p
    job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
    flags = LIMIT_PROCESS_MEMORY | DIE_ON_UNHANDLED_EXCEPTION | KILL_ON_JOB_CLOSE
    # JOBOBJECT_EXTENDED_LIMIT_INFORMATION: the basic limits, six counters, four sizes of memory.
    settings = struct.pack("qqINNINII6Q4N", 0, 0, flags, *[0] * 12, memory_bytes, 0, 0, 0)
    if job and kernel.SetInformationJobObject(job, EXTENDED_LIMITS, settings, len(settings)):
        kernel.AssignProcessToJobObject(job, ctypes.c_void_p(kernel.GetCurrentProcess()))
