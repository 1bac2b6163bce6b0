"""A student's files: found, decoded and vetted, without running any of them."""

from typing import TYPE_CHECKING, Any

from .model import Problem, Source, Submission

if TYPE_CHECKING:
    from .read import read_given, read_reference, read_submission

__all__ = ["Problem", "Source", "Submission", "read_given", "read_reference", "read_submission"]


def __getattr__(name: str) -> Any:
    """The readers are imported late, since the process that runs the checks needs none."""
    if name not in __all__:
        raise AttributeError(name)
    from . import read

    return getattr(read, name)
