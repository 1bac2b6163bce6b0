"""The names that a transcript uses: the student's classes, and the suite's helpers."""

import sys
from collections.abc import Iterator, Mapping
from typing import Any

from .student import StudentCode


class Names(dict[str, Any]):
    """Variables, which fall back on a suite's names. A class is looked up when it is first used."""

    def __init__(self, suite: Mapping[str, Any]) -> None:
        super().__init__(__name__="__main__")
        self._suite = suite

    def __missing__(self, name: str) -> Any:
        for names in self._sources():
            if name in names:
                return self.setdefault(name, names[name])
            for code in (names.get("student"), names.get("earlier")):
                if offers(code, name):
                    return self.setdefault(name, getattr(code, name))
        raise KeyError(name)

    def _sources(self) -> Iterator[Mapping[str, Any]]:
        yield self._suite
        yield from tools_of(self._suite)


def offers(code: object, name: str) -> bool:
    """Whether `code` is a StudentCode that has this name."""
    return type(code) is StudentCode and name in offered_by(code)


def offered_by(code: StudentCode) -> Mapping[str, str]:
    """Its names, each with its module."""
    modules: Mapping[str, str] = vars(code)["_modules"]
    return modules


def tools_of(suite: Mapping[str, Any]) -> list[Mapping[str, Any]]:
    """The names in each module beside the suite that it takes a helper from."""
    package = f"{suite.get('__package__')}."
    homes = (getattr(value, "__module__", None) for value in suite.values() if callable(value))
    return [
        vars(sys.modules[home])
        for home in dict.fromkeys(homes)
        if home in sys.modules and home.startswith(package) and home != suite["__name__"]
    ]
