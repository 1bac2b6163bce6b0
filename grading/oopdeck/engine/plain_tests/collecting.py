"""Finds the tests in a loaded file, and the cases of each, by pytest's rules."""

import inspect
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from types import FunctionType, SimpleNamespace
from typing import Any

from .fixtures import BUILT_IN, Fixture, arguments_of, fixtures_in, needed


@dataclass(frozen=True)
class Case:
    values: dict[str, Any] = field(default_factory=dict)  # of the test's own arguments
    params: dict[str, Any] = field(default_factory=dict)  # each fixture's `request.param`
    label: str = ""  # the instructor's own id for it
    rows: dict[str, int] = field(default_factory=dict)  # where each value is in its list


@dataclass
class Test:
    namespace: dict[str, Any]  # of its file
    shared: Mapping[str, Any]  # of conftest.py
    owner: type | None
    name: str

    @cached_property
    def function(self) -> Callable[..., Any]:
        holder = self.owner or SimpleNamespace(**self.namespace)
        found: Callable[..., Any] = getattr(holder, self.name)
        return found

    @property
    def is_unittest(self) -> bool:
        return _is_test_case(self.owner)

    @property
    def arguments(self) -> list[str]:
        if self.is_unittest:
            return []
        is_method = isinstance(inspect.getattr_static(self.owner, self.name, None), FunctionType)
        return arguments_of(self.function, is_method)

    @cached_property
    def marks(self) -> list[Any]:
        holders = [vars(self.function), *map(vars, self._classes), self.namespace]
        marks = []
        for holder in holders:
            found = holder.get("pytestmark", [])
            marks += found if isinstance(found, list) else [found]
        return marks

    @property
    def is_skipped(self) -> bool:
        flags = ("__unittest_skip__", "__unittest_expecting_failure__")
        is_flagged = any(
            getattr(each, f, False) for each in (self.function, self.owner) for f in flags
        )
        return is_flagged or any(map(_skips, self.marks))

    @cached_property
    def fixtures(self) -> dict[str, Fixture]:
        known = BUILT_IN | fixtures_in(self.shared) | fixtures_in(self.namespace)
        for owner in reversed(self._classes):
            known |= fixtures_in(vars(owner), are_methods=True)
        return known

    def fixtures_for(self, case: Case) -> list[Fixture]:
        names = [name for name, each in self.fixtures.items() if each.autouse]
        names += [name for mark in self.marks if mark.name == "usefixtures" for name in mark.args]
        order = needed([*names, *self.arguments], self.fixtures, case.values)
        return [self.fixtures[name] for name in order]

    def cases(self) -> list[Case]:
        cases = [Case()]
        for mark in self.marks:
            if mark.name == "parametrize":
                rows = list(_rows(*mark.args, **mark.kwargs))
                cases = [_joined(case, row) for case in cases for row in rows]
        if not cases:
            return []
        for each in self.fixtures_for(cases[0]):
            if each.params is not None and each.name not in cases[0].params:
                rows = list(_rows(each.name, each.params, indirect=True))
                cases = [_joined(case, row) for case in cases for row in rows]
        return cases

    @property
    def _classes(self) -> list[type]:
        """The test's class and its bases, less those of Python itself."""
        bases = self.owner.__mro__ if self.owner else ()
        return [base for base in bases if base.__module__ not in ("builtins", "unittest.case")]


def tests_in(namespace: dict[str, Any], shared: Mapping[str, Any]) -> Iterator[tuple[str, Test]]:
    """Each with its path from the file's top level, such as `TestBank.test_deposit`."""
    for name, value in list(namespace.items()):
        if name.startswith("test") and _is_a_test(value):
            yield name, Test(namespace, shared, None, name)
        elif _holds_tests(name, value):
            yield from _tests_of(name, value, namespace, shared)


def _tests_of(
    path: str, owner: type, namespace: dict[str, Any], shared: Mapping[str, Any]
) -> Iterator[tuple[str, Test]]:
    for name in dict.fromkeys(name for base in reversed(owner.__mro__) for name in vars(base)):
        value = getattr(owner, name, None)
        if name.startswith("test") and _is_a_test(value):
            yield f"{path}.{name}", Test(namespace, shared, owner, name)
        elif _holds_tests(name, value) and name != "__class__":
            yield from _tests_of(f"{path}.{name}", value, namespace, shared)  # type: ignore[arg-type]


def _is_a_test(value: object) -> bool:
    return inspect.isroutine(value) and not hasattr(value, "fixture")


def _holds_tests(name: str, value: Any) -> bool:
    if not isinstance(value, type) or not getattr(value, "__test__", True):
        return False
    is_named_so = name.startswith("Test") and value.__init__ is object.__init__  # type: ignore[misc]
    return (is_named_so or _is_test_case(value)) and not inspect.isabstract(value)


def _is_test_case(owner: type | None) -> bool:
    unittest = sys.modules.get("unittest")
    return bool(owner and unittest and issubclass(owner, unittest.TestCase))


def _skips(mark: Any) -> bool:
    """A test that is expected to fail cannot be asked of a student either."""
    conditions = mark.args or [mark.kwargs.get("condition", True)]
    return bool(mark.name == "skip" or (mark.name in ("skipif", "xfail") and any(conditions)))


def _rows(
    argnames: Any, argvalues: Any, indirect: Any = False, ids: Any = None, scope: object = None
) -> Iterator[Case]:
    """Takes what `pytest.mark.parametrize` takes."""
    names = argnames.replace(",", " ").split() if isinstance(argnames, str) else list(argnames)
    is_bare = isinstance(argnames, str) and len(names) == 1
    through_fixtures = names if indirect is True else indirect or []
    for number, row in enumerate(argvalues):
        label = ids[number] if isinstance(ids, list | tuple) else None
        if type(row).__name__ == "ParameterSet":  # from `pytest.param`
            if any(map(_skips, row.marks)):
                continue
            label, row = row.id or label, row.values
        elif is_bare:
            row = [row]
        values = dict.fromkeys(names) | dict(zip(names, row, strict=False))
        params = {name: values.pop(name) for name in through_fixtures}
        yield Case(values, params, str(label or ""), dict.fromkeys(names, number))


def _joined(one: Case, other: Case) -> Case:
    label = ", ".join(filter(None, [one.label, other.label]))
    return Case(one.values | other.values, one.params | other.params, label, one.rows | other.rows)
