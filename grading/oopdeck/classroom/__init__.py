"""Grading a whole class: from the download, through the workers, to the output folder."""

from .. import moved

__all__ = ["moved"]
