"""The names that classes define: methods, properties, attributes and constants."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from . import syntax

if TYPE_CHECKING:
    from ..submission import Source

# An attribute is set on `self`; a constant is set in the class's body.
Kind = Literal["attribute", "constant", "property", "method"]


class Definition(NamedTuple):
    name: str
    kind: Kind
    node: ast.AST


@lru_cache(maxsize=64)  # each keeps a whole class's tree alive
def definitions_in(cls: ast.ClassDef) -> list[Definition]:
    """In the order of the source. An attribute comes once for each line that sets it."""
    found = []
    for node in statements_of(cls.body):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            kind: Kind = "property" if syntax.is_property(node) else "method"
            found += [Definition(node.name, kind, node), *_attributes_set_by(node)]
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            found += [Definition(t.id, "constant", t) for t in targets if isinstance(t, ast.Name)]
    return found


def statements_of(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """The statements of a block, with those under an `if` or a `try`."""
    for node in body:
        if isinstance(node, ast.If | ast.Try):
            yield from statements_of(node.body + node.orelse)
        else:
            yield node


def _attributes_set_by(method: ast.FunctionDef | ast.AsyncFunctionDef) -> list[Definition]:
    itself = {"self", *syntax.parameters(method)[:1]}
    stores = []
    for target in _targets_in(method.body):
        for node in [target] if isinstance(target, ast.Attribute) else ast.walk(target):
            if isinstance(node, ast.Attribute) and syntax.is_stored(node):
                if getattr(node.value, "id", None) in itself:
                    stores.append(node)
    stores.sort(key=lambda node: (node.lineno, node.col_offset))
    return [Definition(node.attr, "attribute", node) for node in stores]


def _targets_in(block: Iterable[ast.AST]) -> Iterator[ast.expr]:
    """What its statements assign to. Not by `+=`, which needs the name to be there already."""
    for node in block:
        if isinstance(node, ast.Assign):
            yield from node.targets
        elif isinstance(node, ast.AnnAssign | ast.For | ast.AsyncFor):
            yield node.target
        elif isinstance(node, ast.With | ast.AsyncWith):
            yield from (item.optional_vars for item in node.items if item.optional_vars)
        for name in syntax.BLOCKS:
            if name in node._fields:
                yield from _targets_in(getattr(node, name))


@dataclass
class ClassMembers:
    parents: list[str] = field(default_factory=list)
    methods: list[str] = field(default_factory=list)
    data: list[str] = field(default_factory=list)  # attributes, constants and properties


class Members:
    """Of a whole program. Classes of one name count as one."""

    def __init__(self, sources: Iterable[Source]) -> None:
        self.classes: dict[str, ClassMembers] = {}
        self._parameters: dict[str, list[str]] = {}
        for source in sources:
            for cls in syntax.classes(source):
                known = self.classes.setdefault(cls.name, ClassMembers())
                fields = [node.target for node in cls.body if isinstance(node, ast.AnnAssign)]
                self._parameters[cls.name] = [*map(syntax.last_name, fields)]
                for method in syntax.methods(cls):
                    label = cls.name if method.name == "__init__" else method.name
                    self._parameters[label] = syntax.parameters(method)[1:]
                known.parents += map(syntax.last_name, cls.bases)
                for name, kind, _ in definitions_in(cls):
                    (known.methods if kind == "method" else known.data).append(name)
        self.methods = {name for each in self.classes.values() for name in each.methods}
        self.data = {name for each in self.classes.values() for name in each.data}

    def parameters_of(self, name: str) -> list[str]:
        """Of a method or a class, without self."""
        return self._parameters.get(name, [])

    def lineage(self, name: str) -> list[str]:
        """The class, and then its ancestors."""
        names = [name]
        for each in names:
            names += [p for p in self.classes.get(each, ClassMembers()).parents if p not in names]
        return [each for each in names if each in self.classes]

    def of(self, name: str, own: bool = True) -> ClassMembers:
        """What a class inherits, and with `own`, what it defines."""
        classes = [self.classes[each] for each in self.lineage(name) if own or each != name]
        methods = dict.fromkeys(method for cls in classes for method in cls.methods)
        data = dict.fromkeys(each for cls in classes for each in cls.data)
        return ClassMembers([], list(methods), list(data))

    def beside(self, member: str) -> list[str]:
        """The other public members, of the same sort, of the classes that have this one."""
        groups = (g for c in self.classes.values() for g in (c.methods, c.data) if member in g)
        names = (name for group in groups for name in group if name != member and name[0] != "_")
        return list(dict.fromkeys(names))
