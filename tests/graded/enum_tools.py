"""Grades a student's enums alike on every Python: as the newest one treats them.

For `class Suit(str, Enum)`, f"{Suit.HEARTS}" is "H" in 3.10, and "Suit.HEARTS" from 3.11. str() of
an IntEnum's member changed then too. `"H" in Suit` raises TypeError before 3.12.
"""

import sys
from enum import Enum, EnumMeta, IntEnum

from oopdeck.checks import remark

_packages = set()
_old_format, _old_str, _old_contains = Enum.__format__, Enum.__str__, EnumMeta.__contains__


def grade_enums_alike(stage):
    """From now on, do so for the enums that are defined in this stage. Others do not change."""
    _packages.add(f"stages.{stage}")
    if sys.version_info < (3, 11):
        Enum.__format__ = _format
        IntEnum.__str__ = _int_as_text
    if sys.version_info < (3, 12):
        EnumMeta.__contains__ = _contains


def _is_the_students(kind):
    return kind.__module__.rpartition(".")[0] in _packages


def _format(member, spec):
    old_text = _old_format(member, spec)
    if isinstance(member, IntEnum) or not _is_the_students(type(member)):
        return old_text
    text = format(str(member), spec)
    if text != old_text:
        remark(
            "In an f-string, Python 3.10 turns a member of this enum into its value. Every later "
            "Python gives the names of the class and the member, and so do the checks. To get the "
            "value, write `.value` after the member.",
            about=type(member).__name__,
        )
    return text


def _int_as_text(member):
    return str(int(member)) if _is_the_students(type(member)) else _old_str(member)


def _contains(kind, thing):
    if isinstance(thing, Enum) or not _is_the_students(kind):
        return _old_contains(kind, thing)
    remark(
        f"`in {kind.__name__}` works on a plain value only from Python 3.12. The checks accept it, "
        "but an older Python stops there with a TypeError. This works on all of them: "
        f"`in [member.value for member in {kind.__name__}]`.",
        about=kind.__name__,
    )
    return any(member.value == thing for member in kind)
