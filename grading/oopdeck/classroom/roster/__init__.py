"""The instructor's own list of the class, from their LMS: read, matched and filled in."""

from .filling import Filled
from .roster import Roster

__all__ = ["Filled", "Roster"]
