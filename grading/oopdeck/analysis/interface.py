"""How a course's programs talk to a person, as the code that it supplies declares it."""

from __future__ import annotations

import ast
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from . import syntax

if TYPE_CHECKING:
    from ..submission import Source


class Interface(NamedTuple):
    """A supplied Protocol with a method that takes a text and returns None. Empty if none is."""

    name: str = ""  # in small letters, as a variable would have it
    writes: str = ""  # that method
    reads: str = ""  # the one that takes a text and returns a text
    methods: tuple[str, ...] = ()

    def is_output(self, node: ast.AST) -> bool:
        return bool(self.writes) and syntax.called(node) == self.writes

    def writes_in(self, code: str) -> bool:
        return bool(self.writes) and f".{self.writes}(" in code


def interface_of(supplied: Iterable[Source]) -> Interface:
    for source in supplied:
        if "Protocol)" not in source.text or "-> None" not in source.text:
            continue
        for cls in syntax.classes(source):
            methods = syntax.methods(cls)
            writes = _takes_text(methods, returning="None")
            if writes and "Protocol" in map(syntax.last_name, cls.bases):
                reads = _takes_text(methods, returning="str")
                return Interface(cls.name.lower(), writes, reads, tuple(m.name for m in methods))
    return Interface()


def _takes_text(methods: list[ast.FunctionDef], returning: str) -> str:
    for method in methods:
        takes = [syntax.last_name(each.annotation) for each in method.args.args[1:2]]
        if takes == ["str"] and method.returns and ast.unparse(method.returns) == returning:
            return method.name
    return ""
