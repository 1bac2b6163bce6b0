"""What a graded suite is written with. The same suite runs on every host of the engine."""

from .declare import check, check_each, diagnosis, retold, shown_as
from .expectations import Text, expect, expect_error, expect_read_only, expect_that
from .failure import Failure
from .patches import Calls, replace, watch
from .signals import Endless, Halt, Verdict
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
    "Calls",
    "Endless",
    "Failure",
    "Halt",
    "StudentCode",
    "Text",
    "Verdict",
    "check",
    "check_each",
    "diagnosis",
    "expect",
    "expect_error",
    "expect_read_only",
    "expect_that",
    "pass_real_time",
    "reference_files",
    "replace",
    "retold",
    "shown_as",
    "standing_in",
    "step_limit",
    "student_files",
    "student_module",
    "watch",
]
