"""What a graded suite is written with. The same suite runs on every host of the engine."""

from ..errors import GraderFault
from .declare import check, check_each, diagnosis, retold, shown_as
from .expectations import Text, expect, expect_error, expect_read_only, expect_that
from .exploring import Story, explore
from .failure import Failure
from .patches import Calls, replace, watch
from .remarks import remark
from .showing import backstage, seen_through, show, show_error, tidy, trace_note
from .signals import Blocked, Endless, Halt, Mismatch, Verdict, marked_task
from .student import (
    StudentCode,
    pass_real_time,
    reference_files,
    standing_in,
    step_limit,
    student_files,
    student_module,
)

__all__ = [
    "Blocked",
    "Calls",
    "Endless",
    "Failure",
    "GraderFault",
    "Halt",
    "Mismatch",
    "Story",
    "StudentCode",
    "Text",
    "Verdict",
    "trace_note",
    "backstage",
    "check",
    "check_each",
    "diagnosis",
    "expect",
    "expect_error",
    "expect_read_only",
    "expect_that",
    "explore",
    "marked_task",
    "pass_real_time",
    "reference_files",
    "remark",
    "replace",
    "retold",
    "seen_through",
    "show",
    "show_error",
    "shown_as",
    "standing_in",
    "step_limit",
    "student_files",
    "student_module",
    "tidy",
    "watch",
]
