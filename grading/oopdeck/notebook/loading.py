"""Brings a stage's classes and functions into a notebook, afresh when its files have changed."""

from collections.abc import Iterable
from difflib import get_close_matches
from types import ModuleType
from typing import Any

from ..analysis.words import listed
from ..course import Course, Stage, find_course
from ..submission import read_given
from .choosing import Choice
from .errors import WithoutTraceback, with_plain_errors
from .importing import importer
from .output import show_message, waiting

GIVEN = "given"


class NoSuchName(AttributeError, WithoutTraceback):
    pass


class Code:
    """The public names of some modules, as attributes."""

    def __init__(self, label: str, modules: Iterable[ModuleType]) -> None:
        self._label = label
        for module in modules:
            for name, value in vars(module).items():
                is_imported = getattr(value, "__module__", module.__name__) != module.__name__
                if name[0] != "_" and not (is_imported and name in vars(self)):
                    setattr(self, name, value)

    def __getattr__(self, name: str) -> Any:
        guesses = "".join(f" Did you mean {n}?" for n in get_close_matches(name, vars(self), 1))
        raise NoSuchName(f"There is no {name} in {vars(self).get('_label')}.{guesses}")

    def __repr__(self) -> str:
        return f"<the code of {self._label}>"


@with_plain_errors
def load(stage: str | int) -> Code:
    """Return the names in a stage and in those that it builds on: `load(3).Snap`.

    Each file is yours if it passes its checks, and otherwise the reference's; a line under
    the cell says which. Call it again to pick up what you have saved since.
    `load("given")` returns what the course supplies.
    """
    course = find_course()
    if stage == GIVEN:
        return Code(GIVEN, map(importer(course).module, read_given(course)))
    wanted = course.stage(str(stage))
    return Code(wanted.id, load_stage(course, wanted))


def load_stage(course: Course, stage: Stage) -> list[ModuleType]:
    with waiting(f"Checking your code for stage {stage.number}, to see whether it can be used…"):
        choices = importer(course).bring(stage)
        is_all_theirs = not any(choice.lent for choice in choices)
        show_message(_announcement(choices), "good" if is_all_theirs else "note")
    modules = [importer(course).module(name) for each in choices for name in each.modules]
    importer(course).raise_problems()
    return modules


def _announcement(choices: list[Choice]) -> str:
    """A line for each reason. A stage that is partly theirs has its files named."""
    stages: dict[str | None, list[str]] = {}
    lines = []
    for choice in choices:
        reasons = [choice.lent.get(module) for module in choice.modules]
        if any(reasons) and not all(reasons):
            files: dict[str | None, list[str]] = {}
            for module, reason in zip(choice.modules, reasons, strict=True):
                files.setdefault(reason, []).append(f"{module.partition('.')[2]}.py")
            lines += [_line(listed(names), reason) for reason, names in files.items()]
        else:
            stages.setdefault(next(iter(reasons), None), []).append(str(choice.stage.number))
    whole = []
    for reason, numbers in stages.items():
        word = "stage" if len(numbers) == 1 else "stages"
        whole.append(_line(f"{word} {listed(numbers)}", reason))
    return "\n".join(whole + lines)


def _line(what: str, why_reference: str | None) -> str:
    if why_reference:
        return f"○ Running on the reference for {what}: {why_reference}."
    return f"✓ Running on your code for {what}."
