"""A lock that the system lets go of when its process ends, however that ends."""

import errno
import sys
from pathlib import Path
from typing import IO

HELD = (errno.EACCES, errno.EAGAIN, errno.EDEADLK, 0)  # Wine gives no number


def lock(file: Path) -> IO[bytes] | None:
    """Hold it until what is returned is closed. None if somebody else holds it."""
    stream = file.open("ab")
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(stream.fileno(), msvcrt.LK_NBLCK, 1)
        elif sys.platform != "emscripten":  # a page has its files to itself
            import fcntl

            fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        if error.errno in HELD:  # otherwise this drive has no locks, and the run goes on
            stream.close()
            return None
    return stream
