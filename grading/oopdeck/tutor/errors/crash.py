"""An exception, joined to the student's line that raised it and to the values on that line."""

import ast
import operator
import re
import traceback
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cached_property
from types import FrameType
from typing import Any, NamedTuple

from ...analysis import syntax
from ...analysis.interface import Interface, interface_of
from ...analysis.syntax import called, is_stored, last_name, parameters, quoted, target_of
from ...analysis.tree import Line, N, Tree, tree_of
from ...checks.showing import show_error
from ...submission.model import Source
from ..finding import Finding
from .words import UNKNOWN, describe

_SUMS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}


class Definition(NamedTuple):
    tree: Tree
    node: ast.ClassDef


class Stop:
    """One of the student's frames, at the line where it stopped."""

    def __init__(self, frame: FrameType, line: Line) -> None:
        self.frame, self.line = frame, line
        self.tree = tree_of(line.source)
        self.statement = self.tree.statement_at(line.number) or self.tree.root
        self.function = self.tree.around(self.statement, ast.FunctionDef)
        self.cls = self.tree.around(self.statement, ast.ClassDef)
        self.nodes = self.tree.header(self.statement)

    def find(self, kind: type[N]) -> list[N]:
        """In the statement, those on the very line first."""
        found = [node for node in self.nodes if isinstance(node, kind)]
        return sorted(found, key=lambda node: getattr(node, "lineno", 0) != self.line.number)

    def value(self, node: ast.AST) -> Any:
        """What an expression holds, or UNKNOWN. No function of the student's is called again."""
        try:
            return self._value(node)
        except Exception:
            return UNKNOWN

    def _value(self, node: ast.AST) -> Any:
        if isinstance(node, ast.Name):
            scopes = self.frame.f_locals, self.frame.f_globals, self.frame.f_builtins
            return next(scope[node.id] for scope in scopes if node.id in scope)
        if isinstance(node, ast.Attribute):
            is_private = self.cls and node.attr.startswith("__") and not node.attr.endswith("__")
            prefix = f"_{self.cls.name}" if self.cls and is_private else ""
            return getattr(self._value(node.value), prefix + node.attr)
        if isinstance(node, ast.Subscript):
            items = self._value(node.value)
            is_plain = type(items) in (list, tuple, dict, str)
            return items[self._value(node.slice)] if is_plain else UNKNOWN
        if isinstance(node, ast.BinOp):
            sides = self._value(node.left), self._value(node.right)
            is_plain = {type(side) for side in sides} <= {int, float, str}
            return _SUMS[type(node.op)](*sides) if is_plain else UNKNOWN
        if isinstance(node, ast.Call) and called(node) == "len":
            return len(self._value(node.args[0]))
        return ast.literal_eval(node)

    def holding(self, node: ast.AST) -> str:
        """Gives "`reply` is the text '2'"."""
        return f"{quoted(node)} is {describe(self.value(node))}"

    def loop_over(self, node: ast.AST) -> ast.For | None:
        """The loop whose variable `node` is."""
        loops = (n for n in self.tree.ancestors(node) if isinstance(n, ast.For))
        return next((n for n in loops if ast.unparse(n.target) == ast.unparse(node)), None)

    def loop_variable(self, node: ast.AST) -> str:
        """Says whether a loop's variable is a position or an item."""
        loop = self.loop_over(node)
        if loop is None:
            return ""
        start = f"The loop on line {loop.lineno} makes {quoted(node)}"
        if called(loop.iter) == "range":
            return f"{start} a position, and not the item at that position."
        is_an_index = getattr(self.tree.parent[node], "slice", None) is node
        end = ", and not its position" if is_an_index else ""
        return f"{start} one item of {quoted(loop.iter)}{end}."

    def variables(self, nodes: list[ast.AST] | None = None) -> list[ast.AST]:
        """The names and attributes read here whose values are known and worth telling."""
        found: dict[str, ast.AST] = {}
        for node in nodes or self.nodes:
            outer = self.tree.parent.get(node)
            if not isinstance(node, ast.Name | ast.Attribute) or is_stored(node):
                continue
            is_called = isinstance(outer, ast.Call) and outer.func is node
            is_part = isinstance(outer, ast.Attribute) and not callable(self.value(outer))
            if not (is_called or is_part or last_name(node) == "self"):
                if self.value(node) is not UNKNOWN:
                    found.setdefault(ast.unparse(node), node)
        return list(found.values())[:4]


class Crash:
    """`ran` holds the lines that are known to have run, as (filename, line), the latest last."""

    def __init__(
        self,
        error: BaseException,
        files: Mapping[str, Source],
        ran: Collection[tuple[str, int]] = (),
        supplied: Collection[Source] = (),
        contract: str = "",
    ) -> None:
        self._contract = contract
        self._supplied = supplied
        self.error, self.files = error, files
        self.text = show_error(error)
        self.ran = {place: order for order, place in enumerate(ran)}
        frames = traceback.walk_tb(error.__traceback__)
        self.frames = [(f, line) for f, line in frames if f.f_code.co_filename in files]

    @cached_property
    def stop(self) -> Stop | None:
        """The innermost of the student's frames. None if a check itself met the error."""
        return self.stop_at(-1) if self.frames else None

    @cached_property
    def interface(self) -> Interface:
        return interface_of(self._supplied)

    def stop_at(self, index: int) -> Stop:
        frame, line = self.frames[index]
        return Stop(frame, Line(self.files[frame.f_code.co_filename], line or 1))

    def has_run(self, node: Any) -> bool:
        """Of a node in the file where the error came. True if that is not known."""
        assert self.stop
        lines = range(node.lineno, node.end_lineno + 1)
        return not self.ran or any((self.stop.line.source.filename, n) in self.ran for n in lines)

    def is_demanded(self, name: str) -> bool:
        """Whether the course itself uses an attribute of this name."""
        return bool(re.search(rf"\.{name}\b", self._contract))

    def says(self, pattern: str) -> re.Match[str] | None:
        return re.search(pattern, self.text)

    @property
    def missing(self) -> tuple[Any, str]:
        """The object and the name, if the error is that one lacks the other; or else no name."""
        error = self.error
        if isinstance(error, AttributeError) and error.name and "no attribute" in self.text:
            return error.obj, error.name
        return UNKNOWN, ""

    def definitions(self, cls: type) -> list[Definition]:
        """The student's definitions of a class and its parents, the child's first."""
        found = []
        for each in cls.__mro__[:-1]:
            module = each.__module__.partition(".")[2]
            sources = [s for s in self.files.values() if module in ("", s.module)]
            named = [
                Definition(tree_of(source), node)
                for source in sources
                if f"class {each.__name__}" in source.text
                for node in syntax.classes(source)
                if node.name == each.__name__
            ]
            found += named[-1:]
        return [
            Definition(tree, next(c for c in tree.find(ast.ClassDef) if c.lineno == node.lineno))
            for tree, node in found
        ]

    def methods(self, cls: type) -> Iterator[tuple[Tree, ast.FunctionDef]]:
        for tree, node in self.definitions(cls):
            yield from ((tree, method) for method in reversed(syntax.methods(node)))

    def function_named(self, name: str) -> tuple[Tree, ast.FunctionDef] | None:
        """`name` is like "Cat.purr", or like "purr" for whichever class has one."""
        short = name.rpartition(".")[2]
        for source in reversed(list(self.files.values())):
            if f"def {short}" in source.text and name.partition(".")[0] in source.text:
                tree = tree_of(source)
                for node in reversed(tree.find(ast.FunctionDef)):
                    if name in (tree.name_of(node), node.name):
                        return tree, node
        return None

    def stores(self, cls: type, name: str) -> list[tuple[Tree, ast.Attribute]]:
        """Where a class assigns to an attribute, the one that ran last first."""
        found = [
            (tree, node)
            for tree, definition in self.definitions(cls)
            for node in tree.find(ast.Attribute, definition)
            if node.attr == name and is_stored(node)
        ]
        return sorted(
            found, key=lambda at: -self.ran.get((at[0].source.filename, at[1].lineno), -1)
        )

    def origin(self, node: ast.AST, index: int = -1) -> Line | None:
        """The line that gave an expression of the frame at `index` its value."""
        stop = self.stop_at(index)
        if isinstance(node, ast.Attribute):
            for tree, store in self.stores(type(stop.value(node.value)), node.attr):
                if not isinstance(tree.parent[store], ast.AugAssign):
                    return tree.line(store)
        if not isinstance(node, ast.Name):
            return None
        filename = stop.line.source.filename
        stores = stop.tree.names(stop.function or stop.tree.root, stored=True)
        stores = [name for name in stores if name.id == node.id and name.lineno != stop.line.number]
        if self.ran:
            stores = [name for name in stores if (filename, name.lineno) in self.ran]
            stores.sort(key=lambda name: self.ran[filename, name.lineno])
        else:
            stores = [name for name in stores if name.lineno < stop.line.number]
        if stores:
            is_assigned = target_of(stop.tree.parent[stores[-1]]) is stores[-1]
            return stop.tree.line(stores[-1]) if is_assigned else None
        if stop.function and node.id in parameters(stop.function) and len(self.frames) > -index:
            return self.stop_at(index - 1).line
        return None

    def about_a_value(self, node: ast.AST, problem: str) -> Finding:
        """For a value of the wrong kind: what it is, why that fails, and where it came from."""
        assert self.stop
        text, origin = f"Here {self.stop.holding(node)}, {problem}", self.origin(node)
        if origin is None or origin == self.stop.line:
            return Finding(f"{text} {self.stop.loop_variable(node)}".strip(), is_cause=False)
        if origin.source == self.stop.line.source and isinstance(node, ast.Name):
            function = self.stop.function
            if function and self.stop.line.number < origin.number <= (function.end_lineno or 0):
                return Finding(  # it worked until a later line of its loop changed the value
                    f"This line makes `{node.id}` {describe(self.stop.value(node))}, which is not "
                    f"the kind of value that it held before. On the next pass, line "
                    f"{self.stop.line.number} fails because of that. Store the same kind of value "
                    "each time.",
                    origin,
                    is_cause=False,
                    name="variable-changes-kind",
                )
        text += f" It got that value on {origin.seen_from(self.stop.line)}."
        # Nothing can be done with these, so the line that made them is the one to look at.
        value = self.stop.value(node)
        is_useless = callable(value) or (value is None and not origin.text.endswith("None"))
        return Finding(text, origin if is_useless else None, is_cause=False)
