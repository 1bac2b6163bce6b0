"""The code of a notebook's cells, in the form that the engine and the tutor know."""

import datetime
import linecache
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from types import CodeType, FunctionType, SimpleNamespace
from typing import Any

from ..engine.sandbox.sandbox import Sandbox
from ..engine.sandbox.time_functions import REAL, datetime_classes, time_functions
from ..submission import Source
from ..submission.counting import compile_counted


class Cells:
    """Those whose classes and functions are still among a notebook's names."""

    def __init__(self, names: dict[str, Any], foremost: Collection[str] = ()) -> None:
        """The tutor trusts the last of two definitions, so the `foremost` names come last."""
        self.names = names
        self.sandbox = Sandbox()
        self.files: dict[str, Source] = {}
        self._functions: dict[FunctionType, None] = {}
        for name in sorted(names, key=lambda name: name in foremost):
            for function in _functions_of(names[name]):
                if function.__globals__ is names and not name.startswith("_"):
                    self._take_in(function, name)
        self.sandbox.guard.files = self.files

    def _take_in(self, function: FunctionType, name: str) -> None:
        filename = function.__code__.co_filename
        if text := "".join(linecache.getlines(filename)):
            owner = function.__qualname__.partition(".")[0].replace("<lambda>", name)
            self.files.pop(filename, None)
            self.files[filename] = Source("", f"the cell with {owner}", filename, text)
            self._functions[function] = None

    @contextmanager
    def counted(self) -> Iterator[None]:
        """For a block, put the guard's counter in the cells' loops. The objects stay the same."""
        codes = list(self._counted_code())
        places = Counter(map(_place, codes))  # two lambdas may share a line
        counted = {_place(code): code for code in codes if places[_place(code)] == 1}
        originals = {function: function.__code__ for function in self._functions}
        self.names.update(self.sandbox.guard.builtins)
        real = self._put_on_the_clock()
        try:
            for function, code in originals.items():
                with suppress(KeyError, ValueError):  # it was not written as the cell reads
                    function.__code__ = counted[_place(code)]
            yield
        finally:
            for function, code in originals.items():
                function.__code__ = code
            for name in self.sandbox.guard.builtins:
                self.names.pop(name, None)
            self.names.update(real)
            self.sandbox.clock.stop()
            self.sandbox.clock.reset()

    def _put_on_the_clock(self) -> dict[str, Any]:
        """Start the virtual clock. Return the names that had to be replaced, with their values."""
        clock = self.sandbox.clock
        functions = time_functions(lambda: clock, for_the_student=True)
        classes = datetime_classes(datetime, clock)
        virtual = {id(REAL[name]): function for name, function in functions.items()}
        virtual |= {id(getattr(datetime, name)): kind for name, kind in classes.items()}
        virtual[id(datetime)] = SimpleNamespace(**vars(datetime) | classes)
        real = {name: value for name, value in self.names.items() if id(value) in virtual}
        self.names.update({name: virtual[id(value)] for name, value in real.items()})
        clock.start()
        return real

    def _counted_code(self) -> Iterator[CodeType]:
        for source in self.files.values():
            with suppress(SyntaxError):  # a cell may hold what a file may not, such as `await`
                yield from _within(compile_counted(source.text, source.filename))


def _functions_of(value: Any) -> Iterator[FunctionType]:
    """A function itself; or the methods of a class, the parents' first."""
    namespaces: list[Mapping[str, Any]] = [{"": value}]
    if issubclass(type(value), type):
        namespaces = [vars(cls) for cls in reversed(value.__mro__)]
    for member in (member for namespace in namespaces for member in namespace.values()):
        parts = [member]
        if type(member) is property:
            parts = [member.fget, member.fset, member.fdel]
        elif type(member) in (staticmethod, classmethod):
            parts = [member.__func__]
        yield from (part for part in parts if type(part) is FunctionType)


def _within(code: CodeType) -> Iterator[CodeType]:
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield inner
            yield from _within(inner)


def _place(code: CodeType) -> tuple[str, int, str]:
    return code.co_filename, code.co_firstlineno, code.co_name
