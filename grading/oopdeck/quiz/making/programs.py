"""Composes short programs from recorded calls, with their values and their order varied."""

import builtins
import keyword
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import takewhile
from random import Random
from typing import NamedTuple

from ...analysis.effects import Effects
from ...analysis.syntax import functions, parameters
from ...course import Stage
from ...submission import Source
from .recording import (
    PACKAGE,
    Argument,
    Call,
    Constant,
    Items,
    Made,
    Name,
    Part,
    Value,
    is_supplied,
)

MOST_EARLIER_CALLS = 3
MOST_LINES = 8
LONGEST_LINE = 92
OPERATORS = {
    "__str__": "str({0})",
    "__len__": "len({0})",
    "__bool__": "bool({0})",
    "__eq__": "{0} == {1}",
    "__lt__": "{0} < {1}",
    "__add__": "{0} + {1}",
    "__contains__": "{1} in {0}",
    "__getitem__": "{0}[{1}]",
}


class Example(NamedTuple):
    """The calls that one check made."""

    check: str
    task: str
    calls: list[Call]


@dataclass(frozen=True)
class Program:
    example: Example
    imports: tuple[Name, ...]
    setup: tuple[str, ...]  # lines that make objects
    actions: tuple[str, ...]  # expressions that use them
    changing: int  # how many of those, from the first, may change something
    subject: str  # the variable that it is about; "" if it only calls a function
    variables: tuple[str, ...]

    @property
    def lines(self) -> tuple[str, ...]:
        return self.setup + self.actions

    @property
    def import_lines(self) -> list[str]:
        return [f"from {each.module} import {each.name}" for each in self.imports]

    def then(self, *lines: str) -> "Program":
        return replace(self, actions=self.actions[: self.changing] + lines)

    def ending_in(self, *lines: str) -> "Program":
        return replace(self, actions=self.actions[:-1] + lines)


class _Unusable(Exception):
    pass


class Composer:
    """Holds the examples, and what they show: each class's objects, each parameter's values."""

    def __init__(self, stage: Stage, sources: Mapping[str, Source], chance: Random) -> None:
        self.chance = chance
        self.objects: dict[Name, list[Made]] = defaultdict(list)  # by each class in their lineage
        self.values: dict[tuple[Name, str, type], list[Constant]] = defaultdict(list)
        self._stage = stage
        own = [sources[module] for module in stage.modules if module in sources]
        self._without_arguments = {
            each.name
            for source in own
            for each in functions(source)
            if each.owner and len(parameters(each.node)) == 1
            if not (each.node.decorator_list or each.node.name.startswith("_"))
        }
        self._modules = {PACKAGE + module for module in stage.modules}
        self._changes = cache(Effects(sources.values()).changes_an_object)
        self._calls: dict[str, dict[Name, list[tuple[Example, Call]]]] = defaultdict(dict)
        self._follow_ups: dict[Name, list[Call]] = defaultdict(list)  # by class

    def learn(self, example: Example) -> None:
        for call in example.calls:
            if call.name.module in self._modules and not call.is_unsteady:
                for each in [call, *self._written_for(call.makes, example.task)]:
                    self._calls[example.task].setdefault(each.name, []).append((example, each))
            if call.has_raised or call.is_unsteady:
                continue
            if call.makes and call.makes.arguments is not None:
                for kind in call.makes.lineage:
                    self.objects[kind].append(call.makes)
            if call.owner and self.may_change_something(call):
                self._follow_ups[call.owner.kind].append(call)
            for argument in (call.makes and call.makes.arguments) or call.arguments:
                if isinstance(argument.value, Constant) and _is_plain(argument.value.value):
                    seen = self.values[call.name, argument.parameter, type(argument.value.value)]
                    if argument.value not in seen:
                        seen.append(argument.value)

    def _written_for(self, made: Made | None, task: str) -> Iterator[Call]:
        """Calls of the task's own methods, which its checks may reach only through others."""
        if made is None:
            return
        for name in self._stage.task(task).writes:
            owner, _, method = name.partition(".")
            if owner == made.kind.name and name in self._without_arguments:
                yield Call(made, made.kind._replace(member=method), ())

    def may_change_something(self, call: Call) -> bool:
        if call.is_property or call.is_unsteady or call.name.member.startswith("_"):
            return False
        return is_supplied(call.name.module) or self._changes(call.name.member)

    def compose(self, task: str) -> Program | None:
        """None if the call that was drawn needs a long program, or the task's checks made none."""
        by_name = self._calls[task]
        if not by_name:
            return None
        weights = [self._weight(name, task) for name in by_name]
        example, last = self.chance.choice(by_name[self.chance.choices(list(by_name), weights)[0]])
        subject, earlier = last.owner or last.makes, []
        if last.owner:
            related = set(_objects_in(last.owner))
            before = takewhile(lambda call: call is not last, example.calls)
            earlier = [c for c in before if c.owner in related and self.may_change_something(c)]
            del earlier[MOST_EARLIER_CALLS:]
        follow_ups = self._follow_ups[subject.kind] if subject else []
        while follow_ups and len(earlier) < 2 and self.chance.random() < 0.5:
            earlier.append(replace(self.chance.choice(follow_ups), owner=subject))
        calls = earlier if last.makes else [*earlier, last]
        try:
            return _Writer(self, subject, calls).program(example)
        except _Unusable:
            return None

    def _weight(self, name: Name, task: str) -> int:
        """A task's checks also call what other tasks wrote."""
        writes = self._stage.task(task).writes
        if str(name) in writes or (name.member and name.name in writes):
            return 12
        return (
            3
            if any(each.startswith(f"{name.name}.") or each == name.name for each in writes)
            else 1
        )


class _Writer:
    """Writes one program. An object gets a variable, unless it is only an item or a value."""

    def __init__(self, composer: Composer, subject: Made | None, calls: list[Call]) -> None:
        self._composer = composer
        self._chance = composer.chance
        self._subject = subject
        self._calls = calls
        self._imports: dict[str, Name] = {}
        self._variables: dict[Made, str] = {}
        self._taken: set[str] = set()
        self._setup: list[str] = []
        self._used: set[tuple[str, Constant]] = set()  # words, which should tell objects apart

    def program(self, example: Example) -> Program:
        subject = self._variable(self._subject) if self._subject else ""
        actions = tuple(map(self._call, self._calls))
        lines = [*self._setup, *actions]
        if len(lines) > MOST_LINES or max(map(len, lines)) > LONGEST_LINE:
            raise _Unusable
        if self._taken & self._imports.keys():
            raise _Unusable
        imports, variables = tuple(self._imports.values()), tuple(self._variables.values())
        changing = sum(map(self._composer.may_change_something, self._calls))
        return Program(example, imports, tuple(self._setup), actions, changing, subject, variables)

    def _call(self, call: Call) -> str:
        arguments = self._arguments(call.name, call.arguments)
        if call.owner is None:
            return f"{self._imported(call.name)}({', '.join(arguments)})"
        owner, member = self._variable(call.owner), call.name.member
        if member in OPERATORS:
            return OPERATORS[member].format(owner, *arguments)
        if member.startswith("_"):
            raise _Unusable
        return f"{owner}.{member}" + ("" if call.is_property else f"({', '.join(arguments)})")

    def _arguments(self, callee: Name, arguments: Sequence[Argument]) -> list[str]:
        written = []
        for parameter, value, is_by_keyword in arguments:
            if isinstance(value, Constant):
                others = self._composer.values.get((callee, parameter, type(value.value)))
                others = [each for each in others or [] if (parameter, each) not in self._used]
                if others and ((parameter, value) in self._used or self._chance.random() < 0.5):
                    value = self._chance.choice(others)
                if isinstance(value.value, str) and len(value.value) > 2:
                    self._used.add((parameter, value))
            text = self._value(value, parameter)
            written.append(f"{parameter}={text}" if is_by_keyword else text)
        return written

    def _value(self, value: Value, parameter: str) -> str:
        if isinstance(value, Constant):
            if not _is_plain(value.value):
                raise _Unusable
            return repr(value.value)
        if isinstance(value, Name):
            return self._imported(value)
        if isinstance(value, Part):
            return f"{self._variable(value.owner)}.{value.name}"
        if isinstance(value, Items):
            return self._items(value, parameter)
        if is_supplied(value.kind.module) and not self._is_used(value):
            return self._construction(value)
        return self._variable(value, parameter)

    def _items(self, value: Items, parameter: str) -> str:
        items = [
            self._construction(item) if isinstance(item, Made) else self._value(item, "item")
            for item in value.items
        ]
        if not value.is_list:
            return f"({', '.join(items)}{',' if len(items) == 1 else ''})"
        text = f"[{', '.join(items)}]"
        if not any(isinstance(item, Made) for item in value.items):
            return text
        name = self._new_name(parameter)
        self._variables[Made(Name("builtins", "list"), (), ())] = name
        self._setup.append(f"{name} = {text}")
        return name

    def _is_used(self, made: Made) -> bool:
        """Whether a supplied object is more than a value: it is kept, or a later line calls it."""
        is_kept = self._subject is not None and made in _objects_in(self._subject, depth=1)
        return is_kept or any(call.owner is made for call in self._calls)

    def _variable(self, made: Made, parameter: str = "") -> str:
        if made not in self._variables:
            example = self._like(made)
            text = self._construction(example)
            name = self._new_name(parameter or _short_name(example.kind.name))
            self._variables[made] = name
            self._setup.append(f"{name} = {text}")
        return self._variables[made]

    def _like(self, made: Made) -> Made:
        """For an object of the suite's own subclass, one of the student's takes its place."""
        if made.arguments is not None:
            return made
        if not (others := self._composer.objects.get(made.kind)):
            raise _Unusable
        return self._chance.choice(others)

    def _construction(self, made: Made) -> str:
        made = self._like(made)
        arguments = self._arguments(made.kind, made.arguments or ())
        return f"{self._imported(made.kind)}({', '.join(arguments)})"

    def _imported(self, name: Name) -> str:
        whole = name._replace(member="")
        if self._imports.setdefault(name.name, whole) != whole or not name.name.isidentifier():
            raise _Unusable  # two classes of one name
        return str(name)

    def _new_name(self, wanted: str) -> str:
        name, number = wanted, 1
        while name in self._taken or keyword.iskeyword(name) or hasattr(builtins, name):
            number += 1
            name = f"{wanted}{number}"
        self._taken.add(name)
        return name


def _objects_in(value: Value, depth: int = 4) -> Iterator[Made]:
    """An object, and those that it was given."""
    if isinstance(value, Part):
        yield from _objects_in(value.owner, depth)
    elif isinstance(value, Made):
        yield value
        if depth and value.arguments:
            for argument in value.arguments:
                yield from _objects_in(argument.value, depth - 1)


def _is_plain(value: object) -> bool:
    """Short, and easy to calculate with."""
    return len(repr(value)) <= 20 and not re.search(r"\\|\d\.\d{3}", repr(value))


def _short_name(kind: str) -> str:
    """Gives "toy_box" for ToyBox, and "box" for BigRedBox."""
    words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", " ", kind).lower().split()
    return "_".join(words) if len(words) < 3 else words[-1]
