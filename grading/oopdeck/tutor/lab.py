"""What the tutor may ask of the engine."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from types import FrameType
from typing import Any, NamedTuple, Protocol, TypeVar

from ..checks.declare import Diagnosis
from ..checks.signals import Mismatch
from ..course import Stage
from ..submission.model import Problem, Source

T = TypeVar("T")


class Edit(NamedTuple):
    """`source.text[start:end]` becomes `text`."""

    source: Source
    start: int
    end: int
    text: str

    @property
    def lines(self) -> range:
        first, last = (self.source.text.count("\n", 0, at) + 1 for at in (self.start, self.end))
        return range(first, last + 1)

    def applied(self) -> str:
        return self.source.text[: self.start] + self.text + self.source.text[self.end :]


class Code(Protocol):
    """The student's code, as it is loaded."""

    sources: dict[str, Source]  # by module
    by_filename: dict[str, Source]
    given: Mapping[str, Source]
    problems: dict[str, Problem]  # by the module that stopped

    def student_frames(self, error: BaseException) -> list[tuple[FrameType, int]]:
        """The student's frames in the error's traceback, outermost first, with their lines."""

    def lookup(self, module: str, name: str) -> Any:
        """The object `name` in one of the student's modules."""

    def names_looked_up(self) -> set[str]:
        """What the checks have asked for since the modules were last forgotten."""

    def forget(self) -> None:
        """Have the modules imported afresh when they are next needed."""


class Lab(Protocol):
    """Experiments on one stage of one submission. None of them can hang or leave a trace."""

    stage: Stage
    code: Code
    reference: Mapping[str, Source]  # this stage's, by module, if students may see it
    oracle: Mapping[str, Source]  # the same, even if withheld: only for judging an edit

    @property
    def diagnoses(self) -> Sequence[Diagnosis]:
        """The stage's own diagnoses."""

    def attempt(self, action: Callable[[], T]) -> T | None:
        """Run something that calls the student's code. None if that code stops it."""

    def every_mismatch(self, check: str) -> list[tuple[Mismatch, dict[str, object], int]]:
        """Run a check on past what it finds wrong: each fault, its variables then, and its line."""

    def cases(self, task: str) -> dict[str, Callable[[], object]]:
        """What runs each of a task's checks that students may see, by the check's id."""

    def failed(self, task: str) -> set[str]:
        """Those of them that have failed."""

    def edited(self, edit: Edit) -> AbstractContextManager[None]:
        """For a block, the student's code has the edit."""

    def run_with(self, edit: Edit, check: str) -> tuple[BaseException | None, int]:
        """What stops the check once the edit is made, and how many expectations it reached."""

    def failing_with(self, edit: Edit, check: str) -> list[str] | None:
        """The checks of this one's task that fail with the edit.

        None if it breaks another task, or more than one check of this one.
        """
