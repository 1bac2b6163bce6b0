"""Grades f"{member}" alike on every Python.

For a member of `class Suit(str, Enum)`, Python 3.10 gives "H", and later ones give "Suit.HEARTS".
"""

import sys
from enum import Enum

from oopdeck.checks import remark

_stages = set()
_format_of_python = Enum.__format__


def format_enums_alike(stage):
    """From now on, the enums that are defined in this stage format as they do in Python 3.11."""
    if sys.version_info < (3, 11):
        _stages.add(f"stages.{stage}")
        Enum.__format__ = _format


def _format(member, spec):
    kind, old_text = type(member), _format_of_python(member, spec)
    if not isinstance(member, str) or kind.__module__.rpartition(".")[0] not in _stages:
        return old_text
    text = format(str(member), spec)
    if text != old_text:
        remark(
            "In an f-string, your Python 3.10 turns a member of this enum into its value. Every "
            "later Python gives the names of the class and the member, and so do the checks. "
            "To get the value, write `.value` after the member.",
            about=kind.__name__,
        )
    return text
