"""A process that grades one student after another, and ends when its input does."""

import gc
import os
import pickle
import queue
import sys
import threading
from collections.abc import Sequence
from contextlib import ExitStack, suppress

from ...course import course_at
from ...engine.grading import Grading
from ...errors import GraderFault, machine_fault
from ...limits import OBJECTS_BETWEEN_COLLECTIONS
from ...result import Result
from ...runner.supervisor import Supervisor
from ..intake.arrange import Work


def grade_work(grader: Grading, work: Work, clean_up: ExitStack) -> Result:
    """Graded code can read the folder that it is in, so that folder holds nothing else."""
    try:
        return grader.grade(clean_up.enter_context(work.on_disk()), label="stages")
    except OSError as error:
        raise machine_fault(error) from error


def main(
    address: Sequence[str],
    has_a_spare_core: bool,
    stage_ids: Sequence[str],
    unhurried: bool,
    counts_checks: bool,
) -> None:
    course = course_at(address)
    stages = course.select(stage_ids)
    supervisor = Supervisor(
        course,
        course.with_foundations(stages),
        expects_many=True,
        has_a_spare_core=has_a_spare_core,
    )
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    inbox: queue.SimpleQueue[Work | None] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(inbox, supervisor), daemon=True).start()
    with suppress(KeyboardInterrupt, OSError), Grading(course, stages, supervisor) as grader:
        grader.is_unhurried |= unhurried
        grader.counts_checks = counts_checks
        while work := inbox.get():
            with ExitStack() as clean_up:  # while the next student's work is on its way
                pickle.dump(_reply(grader, work, clean_up), sys.stdout.buffer)
                sys.stdout.buffer.flush()
    os._exit(0)  # the listener may hold stdin, which a normal exit would wait for


def _reply(grader: Grading, work: Work, clean_up: ExitStack) -> Result | GraderFault:
    try:
        return grade_work(grader, work, clean_up)
    except GraderFault as fault:
        return fault
    except Exception as error:
        return GraderFault(f"{type(error).__name__}: {error}")


def _listen(inbox: "queue.SimpleQueue[Work | None]", supervisor: Supervisor) -> None:
    """The input also ends if the parent is killed, and then the student in hand is dropped."""
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            inbox.put(pickle.load(sys.stdin.buffer))
    supervisor.interrupt()
    inbox.put(None)
