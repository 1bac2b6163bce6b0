"""How a suite reaches the student's code: late, one name at a time."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from types import ModuleType
from typing import Any

from .active import context


class StudentCode:
    """`StudentCode("s9_pets", cat="Cat").Cat` is the student's class, looked up when used.

    So a missing name costs only the checks that need it, and suites are collected before any of
    the student's code has run.
    """

    def __init__(self, stage: str, **names_by_file: str) -> None:
        self._modules = {
            name: f"{stage}.{file}"
            for file, names in names_by_file.items()
            for name in names.split()
        }

    def __getattribute__(self, name: str) -> Any:
        """Not `__getattr__`, which costs an exception for each of a suite's many look-ups."""
        if module := object.__getattribute__(self, "_modules").get(name):
            return context().lookup(module, name)
        return object.__getattribute__(self, name)

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"{name} is not among this suite's StudentCode names")


def pass_real_time(seconds: float) -> None:
    """Moves the clocks of the `time` module forward, with no real wait."""
    context().skip_time(seconds)


def student_files(stage: str) -> dict[str, str]:
    """The text of each of the student's Python files in a stage, by the file's name."""
    return context().files_of(stage, of_the_reference=False)


def reference_files(stage: str) -> dict[str, str]:
    """The same of the reference, for a stage that the graded one builds on."""
    return context().files_of(stage, of_the_reference=True)


def student_module(name: str) -> ModuleType:
    """One of the student's modules, such as "s9_pets.cat". Raises if its import stopped."""
    return context().module(name)


def step_limit(steps: int) -> AbstractContextManager[None]:
    """In a `with` block, a loop that passes about this many steps raises Endless, at no cost."""
    return context().step_limit(steps)


def standing_in(texts: Mapping[str, str]) -> AbstractContextManager[None]:
    """For a `with` block, these modules have these texts, and all modules are imported afresh."""
    return context().standing_in(texts)
