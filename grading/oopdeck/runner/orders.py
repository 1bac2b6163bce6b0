"""What a supervisor sends to a child, as pickles: these two, and then any number of jobs.

A child answers in lines of JSON, which are data only: student code runs in it.
"""

from pathlib import Path
from typing import NamedTuple

from ..course import Course, Stage
from ..engine.job import Job
from ..submission.model import Source

# To a child that is waiting for a visit: it may do now what would otherwise hold up its jobs.
THERE_IS_TIME = "there is time"
# To a zygote, of its oldest child. The reply is the exit code.
END, END_AND_REPLY = b".", b"-"


class Preparation(NamedTuple):
    """The same for every submission, so it is done ahead of time."""

    course: Course
    stages: tuple[Stage, ...]
    given: dict[str, Source]
    start: str
    supervisor: int  # its process id
    is_forked: bool  # so that whatever is imported or rehearsed serves every submission
    rehearsal: tuple[Job, ...] = ()
    imports: tuple[str, ...] = ()  # for jobs that call functions, in place of the tutor


class Visit(NamedTuple):
    """The one submission that a child ever sees."""

    folder: Path
    scratch: Path
    key: str  # begins each of its events, so that no line which the student's code writes is one
