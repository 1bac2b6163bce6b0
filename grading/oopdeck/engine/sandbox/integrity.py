"""Notices when a function or class of the checks, or of the engine, has been replaced."""

import builtins
import sys
from collections.abc import Iterator, Mapping
from itertools import chain
from operator import attrgetter, is_
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

# So that a built-in which has been replaced cannot hide itself from this module.
globals()["__builtins__"] = dict(vars(builtins))
ENGINE = tuple(
    f"oopdeck.{name}"
    for name in """checks engine.job engine.running engine.sandbox.context engine.sandbox.sandbox
        engine.plain_tests engine.forbidden runner.child""".split()
)
MOCKED = "_", "input", "open", "print"  # among the built-ins, by honest tests and by the prompt
ABSENT = object()
_code_of = attrgetter("__code__")


class Change(NamedTuple):
    owner: Any  # a module, a class or a function
    name: str
    original: object

    def __str__(self) -> str:
        return str(self.owner.__name__ if self.name == "__code__" else self.name)

    @property
    def is_in_force(self) -> bool:
        if self.name == "__code__":
            return self.owner.__code__ is not self.original
        return vars(self.owner).get(self.name, ABSENT) is not self.original

    def undo(self) -> None:
        if self.original is ABSENT:
            delattr(self.owner, self.name)
        else:
            setattr(self.owner, self.name, self.original)


class Integrity:
    def __init__(self) -> None:
        self._modules: dict[str, ModuleType] = {}
        self._originals: dict[Any, dict[str, Any]] = {}  # by module or class
        self._codes: dict[FunctionType, CodeType] = {}
        # The same, flat, for a look that costs no Python for each name.
        self._live: list[Any] = []
        self._values: list[object] = []

    def remember(self, suites: str) -> None:
        """Note the modules that are new, before the student's code runs. `suites` is a package."""
        watched = (*ENGINE, "unittest.case", f"{suites}.")
        names = [name for name in sys.modules if name.startswith(watched) or name == "builtins"]
        new = [name for name in names if self._modules.get(name) is not sys.modules[name]]
        for name in new:
            module = self._modules[name] = sys.modules[name]
            self._take_in(module)
            for value in vars(module).values():
                if issubclass(type(value), type) and value.__module__ == name != "builtins":
                    self._take_in(value)
        if new:
            self._flatten()

    def _take_in(self, owner: Any) -> None:
        self._originals[owner] = members = dict(vars(owner))
        self._codes |= {f: f.__code__ for f in members.values() if type(f) is FunctionType}

    def _flatten(self) -> None:
        self._live = [vars(owner).values() for owner in self._originals]
        self._values = list(chain.from_iterable(self._live))

    def undo_changes(self) -> list[Change]:
        """Put back what has been replaced, and return it."""
        changes = []
        if not all(map(is_, map(_code_of, self._codes), self._codes.values())):
            changes += [
                Change(function, "__code__", code) for function, code in self._codes.items()
            ]
        is_as_long = sum(map(len, self._live)) == len(self._values)
        has_moved = not (is_as_long and all(map(is_, chain(*self._live), self._values)))
        if has_moved:
            for owner, original in self._originals.items():
                changes += _replaced(owner, original)
        changes = [change for change in changes if change.is_in_force]
        for change in changes:
            change.undo()
        if has_moved:
            self._flatten()
        return changes


def _replaced(owner: Any, original: Mapping[str, Any]) -> Iterator[Change]:
    """Data may change, and a module may set its own names to functions of its own."""
    members = vars(owner)
    home = getattr(owner, "__module__", owner.__name__)
    for name in original.keys() | members.keys():
        before, now = original.get(name, ABSENT), members.get(name, ABSENT)
        if now is before or (owner is builtins and name in MOCKED):
            continue
        if before is ABSENT:
            hidden = builtins if isinstance(owner, ModuleType) else owner.__base__
            matters = owner is not builtins and callable(now) and hasattr(hidden, name)
        else:
            matters = callable(before) or isinstance(before, property | classmethod | ModuleType)
        is_its_own = type(now) is FunctionType and now.__globals__.get("__name__") == home
        if matters and not is_its_own:
            yield Change(owner, name, before)
