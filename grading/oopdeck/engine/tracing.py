"""Notes which of the student's functions run, for the diagnoses to look at."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType, FrameType

from .loader import Loader


@contextmanager
def recording_calls(loader: Loader) -> Iterator[list[CodeType]]:
    """Yield a list that, once the block has ended, holds the functions in order of last call."""
    latest: dict[CodeType, None] = {}
    student_files = loader.by_filename

    def note(frame: FrameType, event: str, argument: object) -> None:
        code = frame.f_code
        if code.co_filename in student_files:
            latest.pop(code, None)
            latest[code] = None

    executed: list[CodeType] = []
    debugger = sys.gettrace()
    sys.settrace(debugger or note)
    try:
        yield executed
    finally:
        sys.settrace(debugger)
        executed += latest
