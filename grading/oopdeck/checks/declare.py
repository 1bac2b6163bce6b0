"""The decorators that mark a function as a check, or as a diagnosis."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from .failure import Failure

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True)
class Check:
    id: str
    task: str
    title: str
    why: str  # the idea behind the check, shown when it fails
    about: str | None
    seconds: float | None
    is_private: bool = False


@dataclass(frozen=True)
class Diagnosis:
    """A known mistake in one stage, and the experiment that reveals it."""

    name: str  # the same for every student with this mistake
    text: str
    about: str | None  # the function or class to point at
    at: str | None  # a pattern that finds the line to show
    targets: tuple[str, ...]
    reveals: Callable[[Failure], object]


def check(task: str, about: str | None = None, seconds: float | None = None) -> Callable[[F], F]:
    """Make a test count towards `task`. Its docstring is its title, then why it matters.

    `about` is the function or class to point at, if not the first that the task writes.
    `seconds` raises the time limit for an unusually long check.
    """

    def mark(test: F) -> F:
        title, _, why = inspect.cleandoc(test.__doc__ or test.__name__).partition("\n\n")
        vars(test)["check"] = Check(test.__name__, task, title, _unwrap(why), about, seconds)
        return test

    return mark


def check_each(tasks: Mapping[str, str]) -> Callable[[F], F]:
    """Run a test once for each class's name, as its argument `name`, towards that class's task.

    `{name}` in the title stands for the class.
    """

    def mark(test: F) -> F:
        vars(test)["tasks"] = tasks
        return check("")(test)

    return mark


def diagnosis(*targets: str, about: str | None = None, at: str | None = None) -> Callable[[F], F]:
    """Make a function a diagnosis for failures of `targets`: task ids, or names of checks.

    It returns whether the mistake is present, and its docstring is what the student reads.
    `at` is a pattern that finds the line to show.
    After a timeout, only the diagnoses that name the check itself are tried.
    """

    def mark(reveals: F) -> F:
        name, text = reveals.__name__.replace("_", "-"), _unwrap(reveals.__doc__ or "")
        vars(reveals)["diagnosis"] = Diagnosis(
            name, text, about, at, targets, lambda failure: bool(reveals(failure))
        )
        return reveals

    return mark


def shown_as(render: Callable[..., str]) -> Callable[[F], F]:
    """Have transcripts show a call of a helper as `render(*its arguments)`."""

    def mark(helper: F) -> F:
        vars(helper)["shown_as"] = render
        return helper

    return mark


def retold(helper: F) -> F:
    """Have a failure inside this helper show the helper's lines, in place of the check's."""
    vars(helper)["retold"] = True
    return helper


def _unwrap(text: str) -> str:
    return " ".join(text.split())
