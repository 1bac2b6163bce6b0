"""A student's files: found, decoded and vetted, without running any of them."""

from .model import Problem, Source, Submission
from .read import read_given, read_reference, read_submission

__all__ = ["Problem", "Source", "Submission", "read_given", "read_reference", "read_submission"]
