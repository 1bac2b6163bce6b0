"""A submission, held in memory, so that a save in the middle of a run changes nothing."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Problem:
    """Something to tell the student about a place in their code."""

    where: str  # such as "s9_pets/cat.py:12", from the folder that holds the stages
    message: str
    needs_review: bool = False  # whether a person must look before the grade is returned


@dataclass(frozen=True)
class Source:
    """One Python file."""

    module: str  # under `stages`, such as "s9_pets.cat", whatever the file is really called
    path: str  # as in Problem.where
    filename: str  # absolute, as tracebacks and `__file__` give it
    text: str
    fault: Problem | None = None  # why it cannot run at all
    # Marshalled. A file that has none is compiled if it is imported.
    compiled: bytes | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Submission:
    root: Path  # the folder that holds the stage folders
    sources: dict[str, Source]  # by module; a misnamed file is also there under its own name
    problems: dict[str, list[Problem]]  # by stage; "" holds those of no one stage
    notes: list[Problem]  # worth knowing, but not faults
