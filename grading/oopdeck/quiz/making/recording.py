"""Records the calls that checks make to the student's code, as examples of how it is used."""

import dataclasses
import inspect
import math
import sys
from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from functools import lru_cache
from opcode import opname
from types import FrameType
from typing import Any, NamedTuple

from .unsteady import is_unsteady_call

PACKAGE = "stages."
MOST_CALLS = 20  # of one check. It is stopped there, since the rest are more of the same
MOST_FRAMES = 200
ENOUGH_CALLS, ENOUGH_FRAMES = 4, 80  # it is also stopped once it has had both
MOST_ITEMS = 4  # of a list, so that an answer can be worked out by hand


class Name(NamedTuple):
    """A class or a function, and perhaps a member of it."""

    module: str
    name: str
    member: str = ""

    def __str__(self) -> str:
        return f"{self.name}.{self.member}" if self.member else self.name


class Constant(NamedTuple):
    value: object


class Items(NamedTuple):
    is_list: bool
    items: tuple["Value", ...]


class Part(NamedTuple):
    """An attribute of an object that the check made."""

    owner: "Made"
    name: str


class Argument(NamedTuple):
    parameter: str
    value: "Value"
    is_by_keyword: bool


@dataclasses.dataclass(eq=False)
class Made:
    """An object that a check made. With no `arguments`, it was of a subclass of the suite's own."""

    kind: Name
    lineage: tuple[Name, ...]
    arguments: tuple[Argument, ...] | None


Value = Constant | Items | Part | Made | Name


@dataclasses.dataclass(eq=False)
class Call:
    """Of a method or a property of `owner`, or with none, of a function or a class."""

    owner: Made | None
    name: Name
    arguments: tuple[Argument, ...]
    is_property: bool = False
    makes: Made | None = None
    has_raised: bool = False
    is_unsteady: bool = False


class _Unwritable(Exception):
    """A value that a short program could not make."""


class _Enough(BaseException):
    pass


class Recorder:
    """Of one check. It keeps the calls that the check makes itself, and none inside those."""

    def __init__(self) -> None:
        self.calls: list[Call] = []
        self._made: dict[
            int, tuple[object, Made]
        ] = {}  # holding each, so that its id stays its own
        self._outermost: FrameType | None = None
        self._current: Call | None = None
        self._frames = 0

    def record(self, check: Callable[[], object]) -> None:
        observer = sys.getprofile()
        sys.setprofile(self._on_event)
        try:
            check()
        finally:
            sys.setprofile(observer)

    def _on_event(self, frame: FrameType, event: str, argument: object) -> None:
        if event == "call" and str(frame.f_globals.get("__name__")).startswith(PACKAGE):
            self._frames += 1
            most_frames = ENOUGH_FRAMES if len(self.calls) >= ENOUGH_CALLS else MOST_FRAMES
            if self._frames > most_frames or len(self.calls) >= MOST_CALLS:
                raise _Enough
            if self._outermost is None:
                self._outermost, self._current = frame, None
                with suppress(_Unwritable):
                    self._current = self._call_in(frame)
                    self.calls.append(self._current)
        elif event == "c_call" and self._outermost and self._current:
            self._current.is_unsteady |= is_unsteady_call(argument)
        elif event == "return" and frame is self._outermost:
            self._outermost = None
            if self._current:
                last = opname[frame.f_code.co_code[frame.f_lasti]]
                self._current.has_raised = not last.startswith("RETURN")

    def _call_in(self, frame: FrameType) -> Call:
        code, variables = frame.f_code, frame.f_locals
        module, name = frame.f_globals["__name__"], code.co_name
        if name.startswith("<") or code.co_flags & inspect.CO_GENERATOR:
            raise _Unwritable
        function = getattr(frame.f_globals.get(name), "__wrapped__", frame.f_globals.get(name))
        if getattr(function, "__code__", None) is code:
            return Call(None, Name(module, name), self._arguments(function, variables, 0))
        if not code.co_argcount:
            raise _Unwritable
        first = variables[code.co_varnames[0]]
        kind = first if isinstance(first, type) else type(first)
        lineage = [each for each in kind.__mro__ if each.__module__.startswith(PACKAGE)]
        member = inspect.getattr_static(lineage[0], name, None) if lineage else None
        if member is None:
            raise _Unwritable
        if first is kind:
            arguments = self._arguments(getattr(member, "__func__", member), variables, 1)
            return Call(None, _name(lineage[0])._replace(member=name), arguments)
        if name == "__init__":
            return self._construction(first, lineage, variables)
        owner = self._value(first)
        if not isinstance(owner, Made):
            raise _Unwritable
        is_property = not callable(member)
        if is_property and code.co_argcount > 1:
            raise _Unwritable  # a setter
        arguments = () if is_property else self._arguments(member, variables, 1)
        return Call(owner, owner.kind._replace(member=name), arguments, is_property)

    def _construction(self, thing: Any, lineage: list[type], variables: dict[str, Any]) -> Call:
        kind: Any = lineage[0]
        made = Made(_name(kind), tuple(map(_name, lineage)), None)
        # A suite's subclass of a supplied class only watches; one of the student's may do anything.
        if type(thing) is kind or is_supplied(kind.__module__):
            made.arguments = self._arguments(kind.__init__, variables, 1)
        self._made[id(thing)] = thing, made
        return Call(None, made.kind, (), makes=made)

    def _arguments(
        self, function: Any, variables: dict[str, Any], skipped: int
    ) -> tuple[Argument, ...]:
        arguments = []
        for parameter in _parameters(function)[skipped:]:
            name = parameter.name
            if name not in variables:
                raise _Unwritable
            value = variables[name]
            if parameter.kind is parameter.VAR_POSITIONAL:
                arguments += [Argument(name, self._value(each), False) for each in value]
            elif parameter.kind is parameter.VAR_KEYWORD:
                arguments += [Argument(key, self._value(each), True) for key, each in value.items()]
            elif value is not parameter.default:
                is_optional = parameter.default is not parameter.empty
                is_named = is_optional or parameter.kind is parameter.KEYWORD_ONLY
                arguments.append(Argument(name, self._value(value), is_named))
        return tuple(arguments)

    def _value(self, value: Any) -> Value:
        kind = type(value)
        if value is None or kind in (bool, int, str) or (kind is float and math.isfinite(value)):
            return Constant(value)
        if id(value) in self._made:
            return self._made[id(value)][1]
        if kind in (list, tuple, range):
            return Items(kind is not tuple, tuple(map(self._value, value[:MOST_ITEMS])))
        if isinstance(value, type) and value.__module__.startswith(PACKAGE):
            return _name(value)
        if isinstance(value, Enum) and kind.__module__.startswith(PACKAGE):
            return _name(kind)._replace(member=value.name)
        for owner, made in self._made.values():
            for name, part in getattr(owner, "__dict__", {}).items():
                if part is value and not name.startswith("_"):
                    return Part(made, name)
        if not kind.__module__.startswith(PACKAGE):
            raise _Unwritable
        if isinstance(value, tuple) and hasattr(kind, "_fields"):
            arguments = self._arguments(kind, value._asdict(), 0)  # type: ignore[attr-defined]
        elif dataclasses.is_dataclass(value) and kind.__dataclass_params__.frozen:
            fields = {each.name: getattr(value, each.name) for each in dataclasses.fields(value)}
            arguments = self._arguments(kind, fields, 0)
        elif kind.__init__ is object.__init__:
            arguments = ()
        else:
            raise _Unwritable
        self._made[id(value)] = value, Made(_name(kind), (_name(kind),), arguments)
        return self._made[id(value)][1]


def is_supplied(module: str) -> bool:
    return module.startswith(f"{PACKAGE}given.")


def _name(kind: type) -> Name:
    return Name(kind.__module__, kind.__name__)


@lru_cache(maxsize=256)
def _parameters(function: Any) -> list[inspect.Parameter]:
    try:
        return list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):
        raise _Unwritable from None
