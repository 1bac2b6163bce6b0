"""The reference's counterpart of the student's code, put into the student's own names.

Its pieces are only ever tried. The student never sees them.
"""

import ast
import builtins
import copy
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any

from ...analysis import syntax
from ...analysis.syntax import called, is_idle, is_stored, last_name, parameters, target_of
from ...analysis.tree import Tree
from ...analysis.words import bare
from .likeness import features
from .site import Site


class Counterpart:
    def __init__(self, site: Site, tree: Tree) -> None:
        self.site, self.tree = site, tree
        self._translations: dict[ast.AST, str | None] = {}
        name = site.cls.name if site.cls else None
        self.cls = next((c for c in tree.find(ast.ClassDef) if c.name == name), None)
        methods = syntax.methods(self.cls or tree.root)
        wanted = site.function.name if site.function else None
        self.twin = next((method for method in methods if method.name == wanted), None)
        self.constants = {
            last_name(target_of(node)): node.value
            for node in tree.root.body
            if isinstance(node, ast.Assign)
        }
        self.parts: list[ast.AST] = [*self.constants.values()]
        if self.twin:
            self.parts = _with_helpers(tree, self.twin)
        elif site.function or site.cls:  # a helper, or a figure kept on the class
            is_set_up = not site.function or wanted == "__init__"
            self.parts = [m for m in methods if is_set_up or m.name != "__init__"]

    @property
    def may_return(self) -> bool:
        """Whether the student's function can be short of a value to return."""
        return bool(self.twin and syntax.returns_a_value(self.twin))

    @cached_property
    def is_another_design(self) -> bool:
        """Whether the student works out by hand what the reference does in a call or two.

        A line from the reference would then do the whole job again, and hide the fault.
        """
        loops = ast.For, ast.While, ast.comprehension, ast.Try
        own = (
            node
            for part in [self.site.node, *self.own_helpers]
            for node in self.site.tree.within(part)
        )
        return any(isinstance(node, loops) for node in own) and not self.find(*loops)

    @cached_property
    def own_helpers(self) -> list[ast.FunctionDef]:
        """The functions that the student's uses, and that the reference has no counterpart of."""
        tree = self.site.tree
        used = set(map(last_name, tree.within(self.site.node)))
        theirs = {node.name for node in self.tree.find(ast.FunctionDef)}
        return [
            n
            for n in tree.find(ast.FunctionDef)
            if n.name in used - theirs and n is not self.site.node
        ]

    @cached_property
    def features(self) -> frozenset[str]:
        text = _code(self.tree, self.parts)
        used = [value for name, value in self.constants.items() if name in text]
        return features(f"{text}\n{_code(self.tree, [*used])}")

    @cached_property
    def lacking(self) -> frozenset[str]:
        """What the reference has here, and the student's code has not."""
        site = self.site
        own: list[ast.AST] = [site.tree.root]
        if site.function:
            own = _with_helpers(site.tree, site.function)
            if not self.twin:
                own = [*syntax.methods(site.cls or site.tree.root)]
                own = [m for m in own if getattr(m, "name", "") != "__init__"]
        return self.features - features(_code(site.tree, own))

    def find(self, *kinds: type) -> list[Any]:
        nodes = (node for part in self.parts for node in self.tree.within(part))
        return [node for node in nodes if isinstance(node, kinds) and not is_idle(node)]

    def pieces(self, nodes: Iterable[ast.AST]) -> list[tuple[ast.AST, str]]:
        """Those that can be put into the student's names, each with its text."""
        return [(node, text) for node in nodes if (text := self.translated(node))]

    def translated(self, node: ast.AST) -> str | None:
        """None if it uses something that the student's code has no name for."""
        if node not in self._translations:
            self._translations[node] = self._translate(node, depth=0)
        return self._translations[node]

    def whole_body(self) -> list[str] | None:
        """The twin's lines in the student's names, with its helpers as inner functions."""
        twin, own = self.twin, self.site.function
        if not twin or not own or syntax.decorators(twin) != syntax.decorators(own):
            return None
        if len(parameters(twin)) != len(parameters(own)):
            return None
        first, *helpers = (copy.deepcopy(n) for n in self.parts if isinstance(n, ast.FunctionDef))
        names = dict(zip(parameters(twin), parameters(own), strict=True))
        for node in ast.walk(first):
            if isinstance(node, ast.Name):
                node.id = names.get(node.id, node.id)
        body = ast.Module([*helpers, *first.body], [])
        inner = {helper.name for helper in helpers}
        for node in ast.walk(body):  # which takes in what is changed on the way
            if isinstance(node, ast.arg | ast.AnnAssign):
                node.annotation = ast.Constant(0)
            elif isinstance(node, ast.FunctionDef):
                node.returns = None
            elif isinstance(node, ast.Call) and syntax.own_attribute(node.func) in inner:
                node.func, node.args = ast.Name(called(node)), [ast.Name("self"), *node.args]
        known = {*names.values(), *inner, *self.site.module_names, *dir(builtins)}
        known |= {n.arg for n in ast.walk(body) if isinstance(n, ast.arg)}
        known |= {last_name(n) for n in ast.walk(body) if type(n) is ast.Name and is_stored(n)}
        for node in ast.walk(body):
            if isinstance(node, ast.Attribute) and syntax.own_attribute(node):
                node.attr = self._attribute(node.attr, is_stored(node)) or ""
                if not node.attr:
                    return None
            elif isinstance(node, ast.Name) and node.id not in known:
                if node.id not in self.constants:
                    return None
                node.id = f"({ast.unparse(self.constants[node.id])})"
        return ast.unparse(body).split("\n")

    def _translate(self, node: ast.AST, depth: int) -> str | None:
        tree, swaps = self.tree, []
        inner = {
            n.id for c in tree.find(ast.comprehension, node) for n in tree.names(c.target, True)
        }
        inner.update(each.arg for each in tree.find(ast.arg, node))
        for part in tree.within(node):
            if attribute := syntax.own_attribute(part):
                name = self._attribute(attribute, is_stored(part))
                swaps.append((tree.span(part), name and f"self.{name}"))
            elif isinstance(part, ast.Name) and part.id != "self" and part.id not in inner:
                swaps.append((tree.span(part), self._name(part, depth)))
        (start, end), text = tree.span(node), ""
        for (first, last), name in sorted(swaps, key=lambda swap: swap[0]):
            if name is None:
                return None
            text, start = text + tree.source.text[start:first] + name, last
        return (text + tree.source.text[start:end]).replace(f"\n{tree.indent(node)}", "\n")

    def _attribute(self, name: str, is_assigned: bool) -> str | None:
        own = [*self.site.own.data, *self.site.own.methods]
        if name in own or name[0] != "_":
            return name
        alike = sorted((each for each in own if bare(each) == bare(name)), key=len, reverse=True)
        role = _roles(self.tree, self.cls).get(name)
        roles = _roles(self.site.tree, self.site.cls)
        alike += [each for each, its_role in roles.items() if role and its_role == role]
        is_inherited = self.site.cls and self.site.cls.bases and not role and name[1:] != "_"
        is_helper = self.cls and name in [method.name for method in syntax.methods(self.cls)]
        return alike[0] if alike else name if is_inherited and not is_helper else None

    def _name(self, node: ast.Name, depth: int) -> str | None:
        site, name = self.site, node.id
        function = self.tree.around(node, ast.FunctionDef)
        taken = [each for each in parameters(function) if each != "self"] if function else []
        if name in site.variables:
            return name
        if name in taken:
            is_matched = function is self.twin and len(taken) == len(site.parameters)
            return site.parameters[taken.index(name)] if is_matched else None
        stores = [n for n in self.tree.names(function, True) if n.id == name] if function else []
        if stores:
            return self._local(stores, is_stored(node), depth)
        if name in site.module_names or hasattr(builtins, name):
            return name
        value = self.constants.get(name)
        return f"({self.tree.text(value)})" if isinstance(value, ast.Constant | ast.Tuple) else None

    def _local(self, stores: list[ast.Name], is_assigned: bool, depth: int) -> str | None:
        """The student's variable that is made by the same call; or else the value, written out."""
        site, value = self.site, getattr(self.tree.parent[stores[0]], "value", None)
        if value is None:
            return None
        makers = set(map(called, self.tree.within(value))) - {"", "max", "min", "len", "super"}
        for own in site.tree.names(site.node, stored=True):
            made = getattr(site.tree.parent[own], "value", None)
            if made and makers.intersection(map(called, site.tree.within(made))):
                return own.id
        if is_assigned or makers or len(stores) > 1 or depth > 2:
            return None
        text = self._translate(value, depth + 1)
        return text and f"({text})"


def _with_helpers(tree: Tree, function: ast.FunctionDef) -> list[ast.AST]:
    """A function, and the private ones beside it that it leads to."""
    beside = [n for n in tree.block_of(function) if isinstance(n, ast.FunctionDef)]
    helpers = {node.name: node for node in beside if node.name[0] == "_" and node.name[-1] != "_"}
    found: list[ast.AST] = [function]
    for each in found:
        names = [called(call) for call in tree.find(ast.Call, each)]
        found += [helpers.pop(name) for name in names if name in helpers]
    return found


def _code(tree: Tree, parts: list[ast.AST]) -> str:
    """Without headers and docstrings."""
    holders = ast.FunctionDef, ast.Module
    nodes = (n for part in parts for n in (part.body if isinstance(part, holders) else [part]))
    return "\n".join(tree.text(node) for node in nodes if not is_idle(node))


@lru_cache(maxsize=32)
def _roles(tree: Tree, cls: ast.ClassDef | None) -> dict[str, str]:
    """What each attribute starts as: a parameter, by its position, or a literal."""
    roles = {}
    if cls:
        for constructor in (m for m in syntax.methods(cls) if m.name == "__init__"):
            taken = parameters(constructor)
            for node in constructor.body:
                name, value = (
                    syntax.own_attribute(target_of(node) or node),
                    getattr(node, "value", None),
                )
                if name and value and not isinstance(value, ast.BinOp):
                    used = [
                        taken.index(n.id) for n in tree.names(value, False) if n.id in taken[1:]
                    ]
                    roles[name] = f"parameter {used[0]}" if used else tree.text(value)
    return roles
