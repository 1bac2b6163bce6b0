"""Reads classes that exist already, such as those made in a notebook's cells."""

import dis
import inspect
import sys
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise
from types import FunctionType

from .model import Box, Diagram, Member


def read_classes(classes: Iterable[type]) -> Diagram:
    """The classes, with their ancestors short of Python's own."""
    boxes: dict[type, Box] = {}
    for wanted in classes:
        for cls in reversed(wanted.__mro__):
            if cls not in boxes and (cls is wanted or not _is_standard(cls.__module__)):
                bases = [base for base in cls.__bases__ if base is not object]
                boxes[cls] = Box(
                    cls.__name__,
                    parents=[boxes[base] for base in bases if base in boxes],
                    outside_parents=[base.__name__ for base in bases if base not in boxes],
                    members=list(_members(cls)),
                )
    return Diagram(list(boxes.values()))


def _is_standard(module: str) -> bool:
    return module != "__main__" and module.partition(".")[0] in sys.stdlib_module_names


def _members(cls: type) -> Iterator[Member]:
    for name, value in vars(cls).items():
        is_abstract = bool(getattr(value, "__isabstractmethod__", False))
        function = getattr(value, "__func__", value)  # under @classmethod or @staticmethod
        if isinstance(value, property | cached_property):
            yield Member(name, "property", is_abstract)
        elif inspect.isfunction(function):
            if _is_written_in(cls, function):
                yield Member(name, "method", is_abstract)
                yield from _attributes(function)
        elif not name.startswith("_"):  # Python keeps its own records under private names
            yield Member(name, "constant")


def _is_written_in(cls: type, function: FunctionType) -> bool:
    """Not one of those that @dataclass, Protocol or an annotation adds."""
    is_generated = inspect.unwrap(function).__code__.co_filename == "<string>"
    is_annotations = function.__name__.startswith("__annotate")
    return function.__module__ == cls.__module__ and not (is_generated or is_annotations)


def _attributes(method: FunctionType) -> Iterator[Member]:
    """A cell's source may be gone, so `self.name = ...` is looked for in the bytecode."""
    own = method.__code__.co_varnames[:1]
    for load, store in pairwise(dis.get_instructions(method)):
        # From Python 3.13, one instruction may load two names.
        loaded = load.argval[-1:] if isinstance(load.argval, tuple) else (load.argval,)
        if store.opname == "STORE_ATTR" and loaded == own:
            yield Member(store.argval, "attribute")
