"""The first layer: an exception, explained in terms of its line and the values on it.

It needs no stage and no check, so it serves for a notebook's cell as well.
"""

from collections.abc import Collection, Mapping

from ...submission.model import Source
from ..finding import Finding
from . import accidents, attributes, calls, unknown_names, values
from .crash import Crash

__all__ = ["explain_error"]

RULES = *accidents.RULES, *unknown_names.RULES, *calls.RULES, *attributes.RULES, *values.RULES


def explain_error(
    error: BaseException,
    files: Mapping[str, Source],
    ran: Collection[tuple[str, int]] = (),
    supplied: Collection[Source] = (),
    contract: str = "",
) -> Finding | None:
    """`files` are the student's, by filename. `ran` are the lines that ran, if they are known.
    `contract` is code whose names are right, such as the suite.

    A finding with no line is about the innermost of the student's lines in the traceback.
    """
    crash = Crash(error, files, ran, supplied, contract)
    for rule in RULES:
        if found := rule(crash):
            return found.named_after(rule)
    return None
