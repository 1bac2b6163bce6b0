"""How a suite reaches the student's code: late, one name at a time."""

from functools import cache
from typing import Any

from ..course import Course
from ..engine.loader import Loader
from ..submission import read_given

_loaders: list[Loader] = []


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

    def __getattr__(self, name: str) -> Any:
        if name not in self._modules:
            raise AttributeError(f"{name} is not among this suite's StudentCode names")
        return _loaders[-1].lookup(self._modules[name], name)


def pass_real_time(seconds: float) -> None:
    """Move on the clocks of the `time` module, as the student's code sees it."""
    _loaders[-1].surroundings.skip(seconds)


@cache
def install_loader(course: Course) -> Loader:
    """Make `stages.given` importable. The student's own modules come with `Loader.use`."""
    loader = Loader(read_given(course))
    loader.use({})
    _loaders.append(loader)
    return loader
