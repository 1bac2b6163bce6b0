"""What a graded suite is written with, and what runs beside the student's code.

The same suite runs under plain pytest (see `plugin`) and under the supervised runner.
"""

from .declare import check, check_each, diagnosis, retold, shown_as
from .expectations import Text, expect, expect_error, expect_read_only, expect_that
from .failure import Failure
from .patches import Calls, replace, watch
from .signals import Endless, Halt
from .student import StudentCode, pass_real_time

__all__ = [
    "Calls",
    "Endless",
    "Failure",
    "Halt",
    "StudentCode",
    "Text",
    "check",
    "check_each",
    "diagnosis",
    "expect",
    "expect_error",
    "expect_read_only",
    "expect_that",
    "pass_real_time",
    "replace",
    "retold",
    "shown_as",
    "watch",
]
