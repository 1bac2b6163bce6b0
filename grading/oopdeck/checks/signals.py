"""The ways in which a check is cut short.

All are BaseExceptions, so that an `except Exception` in the student's code lets them by.
"""

import re

from ..submission.model import Problem


class Mismatch(BaseException):
    """The code ran, and did something other than what was expected."""

    def __init__(self, got: object, expected: object, got_text: str, expected_text: str) -> None:
        super().__init__(f"expected {expected_text}, got {got_text}")
        self.got, self.expected = got, expected
        self.got_text, self.expected_text = got_text, expected_text


class Halt(Mismatch):
    """Raised by a stand-in, from inside the student's code, to fail the check there and then."""

    def __init__(self, got: str, expected: str) -> None:
        super().__init__(got, expected, got, expected)


class Verdict(BaseException):
    """Raised by a check that words its own outcome. Nothing is added to it."""

    def __init__(
        self, message: str, where: str | None = None, todo: bool = False, name: str | None = None
    ) -> None:
        super().__init__(message)
        self.message, self.where, self.todo, self.name = message, where, todo, name


class Missing(BaseException):
    """A file that ran well lacks a name that the check needs."""

    def __init__(self, module: str, name: str) -> None:
        super().__init__(f"{module} has no {name}")
        self.module, self.name = module, name


class Blocked(BaseException):
    """The check needs a file that cannot run."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.message)
        self.problem = problem


class AskedForInput(BaseException):
    """The code read the keyboard, where nobody is typing."""


class Exited(BaseException):
    """The code tried to end the process."""


class Interrupted(BaseException):
    """The watchdog stopped the code."""


class Endless(BaseException):
    """The code can only be going round for ever."""


class Stalled(BaseException):
    """The code reached a line that would wait for ever, or crash Python."""


def marked_task(error: BaseException | None) -> str | None:
    """The task's id, if `error` is a skeleton's marker."""
    if type(error) is NotImplementedError and error.args and isinstance(error.args[0], str):
        found = re.match(r"Task (\d+\.\d+)", error.args[0])
        return found[1] if found else None
    return None
