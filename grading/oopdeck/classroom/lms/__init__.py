"""One adapter for each LMS. docs/lms.md says how to add one."""

from collections.abc import Sequence

from ..intake.entries import Entry
from ..name_matching import is_anonymous
from .adapter import Lms
from .blackboard import Blackboard
from .brightspace import Brightspace
from .canvas import Canvas
from .folders import Folders
from .moodle import Moodle
from .teams import Teams

# A download is tried against them in this order, and an export in the opposite one.
ADAPTERS = (Blackboard(), Moodle(), Brightspace(), Canvas(), Teams())
FOLDERS = Folders()  # for whatever none of them recognises

__all__ = ["ADAPTERS", "FOLDERS", "Lms", "first_release_lms", "named", "recognise"]


def recognise(entries: Sequence[Entry]) -> Lms | None:
    return next((lms for lms in ADAPTERS if lms.recognises(entries)), None)


def named(name: str) -> Lms:
    return next((lms for lms in ADAPTERS if lms.name == name), FOLDERS)


def first_release_lms(name: str, student_id: str) -> Lms:
    """The first release's results do not say whose id a student's is."""
    if name == student_id:
        return FOLDERS
    if student_id and not student_id.isdecimal():
        return named(Blackboard.name)
    if not student_id or " " in name or is_anonymous(name):
        return named(Moodle.name)
    return named(Canvas.name)
