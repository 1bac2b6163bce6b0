"""Runs a stage's checks in a supervised process. Student code never runs in the caller's."""

from .job import History, Run
from .supervisor import Runner

__all__ = ["History", "Run", "Runner"]
