"""Stops a cell with a message, and no traceback."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from ..errors import OopdeckError
from ..reports.plain_text import harmless

P = ParamSpec("P")
T = TypeVar("T")


class WithoutTraceback(BaseException):
    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines in place of a traceback."""
        return harmless(str(self)).split("\n")


class CellError(OopdeckError, WithoutTraceback):
    """A cell asked for something that cannot be done."""


class Stopped(KeyboardInterrupt, WithoutTraceback):
    """Somebody pressed Stop. The cells that were waiting to run do not."""


def with_plain_errors(function: Callable[P, T]) -> Callable[P, T]:
    @wraps(function)
    def wrapper(*arguments: P.args, **keywords: P.kwargs) -> T:
        try:
            return function(*arguments, **keywords)
        except OopdeckError as error:
            raise CellError(str(error)) from None
        except KeyboardInterrupt:
            raise Stopped("Stopped. To start again, run the cell again.") from None

    return wrapper
