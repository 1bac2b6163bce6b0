"""A process that grades one student after another, and ends when its input does."""

import _thread
import os
import pickle
import queue
import signal
import sys
import tempfile
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ...course import load_course
from ...errors import GraderFault
from ...grader import Grader
from ...result import Result
from ..intake.arrange import Work


def grade_work(grader: Grader, work: Work) -> Result:
    """Graded code can read the folder that it is in, so that folder holds nothing else."""
    with tempfile.TemporaryDirectory(prefix="oopdeck-", ignore_cleanup_errors=True) as folder:
        work.write(Path(folder))
        return grader.grade(Path(folder), label="stages")


def main(root: str, stage_ids: Sequence[str]) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, _stop)
    inbox: queue.SimpleQueue[Work | None] = queue.SimpleQueue()
    with suppress(KeyboardInterrupt, BrokenPipeError):
        threading.Thread(target=_listen, args=(inbox,), daemon=True).start()
        course = load_course(Path(root))
        with Grader(course, course.select(stage_ids)) as grader:
            try:
                while work := inbox.get():
                    pickle.dump(_reply(grader, work), sys.stdout.buffer)
                    sys.stdout.buffer.flush()
            finally:
                _ignore_signals()
    os._exit(0)  # the listener may hold stdin, which a normal exit would wait for


def _reply(grader: Grader, work: Work) -> Result | GraderFault:
    try:
        return grade_work(grader, work)
    except Exception as error:
        return GraderFault(f"{type(error).__name__}: {error}")


def _listen(inbox: "queue.SimpleQueue[Work | None]") -> None:
    """The input also ends if the parent is killed, and then the student in hand is dropped."""
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            inbox.put(pickle.load(sys.stdin.buffer))
    _thread.interrupt_main()
    inbox.put(None)


def _stop(*_: object) -> None:
    _ignore_signals()
    raise KeyboardInterrupt


def _ignore_signals() -> None:
    """So that clearing up is not cut short."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: None)
