"""Looks at all that a running loop can reach, without calling any of the student's code."""

import gc
import random
import sys
from collections import deque
from io import TextIOWrapper
from itertools import cycle
from types import (
    BuiltinFunctionType,
    CellType,
    FrameType,
    FunctionType,
    GetSetDescriptorType,
    MemberDescriptorType,
    MethodType,
    ModuleType,
    SimpleNamespace,
)
from typing import Any

from ...checks.failure import Frame

MOST_OBJECTS = 20_000
VALUES = {int, float, complex, bool, str, bytes, range, type(None)}
HOLDERS = {list, tuple, set, frozenset, deque, MethodType, CellType, property}
HOLDERS |= {staticmethod, classmethod, BuiltinFunctionType}
# What holds no state that a loop could be waiting on: descriptors, type hints, the grader's own.
FIXED = {MemberDescriptorType, GetSetDescriptorType, TextIOWrapper, type(Frame.line)}
FIXED.add(cycle)  # its place is hidden, but it has come round long before a loop is looked at
FIXED_MODULES = {"typing", "types", "collections.abc", "__future__", "_abc", "dataclasses"}
FIXED_MODULES |= {f"{__package__}.environment", f"{__package__}.time_functions"}
MADE_IN_PYTHON, IMMUTABLE = 1 << 9, 1 << 8  # flags of a type


def state_of(frame: FrameType, package: str) -> list[object] | None:
    """Data that is equal only if the state is. None where some of the state cannot be seen."""
    waiting: list[Any] = [_variables(frame.f_locals), _variables(frame.f_globals)]
    state: list[object] = [random.getstate()]
    seen: dict[int, tuple[int, object]] = {}  # holding each object keeps its id from being reused
    while waiting:
        thing = waiting.pop()
        if type(thing) in VALUES:
            state.append((type(thing), thing))
        elif id(thing) in seen:
            state.append(seen[id(thing)][0])
        else:
            seen[id(thing)] = len(seen), thing
            parts = _parts(thing, package)
            if parts is None or len(state) + len(waiting) + len(parts) > MOST_OBJECTS:
                return None
            state.append((id(type(thing)), len(parts)))
            waiting += parts
    return state


def _variables(names: Any) -> dict[str, object]:
    return {name: value for name, value in names.items() if not str(name).startswith("__")}


def _parts(thing: Any, package: str) -> list[object] | None:
    kind = type(thing)
    if kind is dict:
        return [*thing, *thing.values()]
    if kind in HOLDERS:
        return [getattr(thing, "__name__", ""), *gc.get_referents(thing)]
    if kind is random.Random:
        return [hash(thing.getstate())]
    if kind is ModuleType:
        return [_variables(vars(thing))] if _is_in(package, thing.__name__) else [id(thing)]
    if kind is FunctionType:
        is_theirs = _is_in(package, thing.__module__)
        parts = [id(thing.__code__), thing.__closure__, thing.__defaults__, vars(thing)]
        return [*parts, sys.modules.get(thing.__module__)] if is_theirs else parts
    if issubclass(kind, type):
        if not _is_in(package, thing.__module__):
            return [id(thing)]
        members = {name: member for name, member in vars(thing).items() if name[:2] != "__"}
        return [id(thing), thing.__bases__, members]
    if kind in FIXED or (kind.__module__ in FIXED_MODULES and kind is not SimpleNamespace):
        return [id(thing)]
    if all(map(_hides_nothing, kind.__mro__[:-1])) and not issubclass(kind, random.Random):
        return gc.get_referents(thing)  # its attributes and its class
    return None


def _is_in(package: str, module: object) -> bool:
    return str(module).partition(".")[0] == package


def _hides_nothing(kind: type) -> bool:
    return kind in (tuple, list) or kind.__flags__ & (MADE_IN_PYTHON | IMMUTABLE) == MADE_IN_PYTHON


def largest_collection(frame: FrameType) -> int:
    """A guess at the bytes in the largest list, set or text that the function has to hand."""
    things = list(frame.f_locals.values())
    for thing in things[:20]:
        if type(thing).__flags__ & MADE_IN_PYTHON:
            for part in gc.get_referents(thing)[:50]:
                things += list(part.values())[:50] if type(part) is dict else [part]
    return max(map(_bytes, things), default=0)


def _bytes(thing: Any) -> int:
    if type(thing) not in (list, deque, set, dict, str):
        return 0
    if type(thing) is list and len(thing) > 1 and thing[-1] is not thing[-2]:
        each = sys.getsizeof(thing[-1]) if type(thing[-1]) in (list, str, int, tuple) else 0
        return sys.getsizeof(thing) + len(thing) * each
    return sys.getsizeof(thing)
