"""One function or statement under suspicion, and the names that are within its reach."""

import ast
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from ...analysis.members import ClassMembers
from ...analysis.program import Program
from ...analysis.syntax import called, is_idle, is_stored, last_name, parameters
from ...analysis.tree import Tree, defined_by


class Change(NamedTuple):
    kind: str  # a key of kinds.WORDS
    odds: float  # how often beginners need this edit, where 1 is common
    node: ast.AST  # what the student is pointed to
    start: int
    end: int
    text: str
    topic: str = ""
    promise: float = 1  # above 1 if it brings the code closer to the reference
    place: str = "after this line"  # of a line that is added


Changes = Iterator[Change]


class Site:
    def __init__(self, tree: Tree, node: ast.AST, program: Program) -> None:
        self.tree, self.node, self.program = tree, node, program
        self.members = program.members
        self.function = node if isinstance(node, ast.FunctionDef) else None
        self.cls = node if isinstance(node, ast.ClassDef) else tree.around(node, ast.ClassDef)
        self.own = self.members.of(self.cls.name) if self.cls else ClassMembers()
        self.interface = program.interface
        taken = parameters(self.function) if self.function else []
        self.parameters = [name for name in taken if name != "self"]
        self._stores = [name for name in tree.names(node, stored=True) if name.id != "_"]
        stored = (name.id for name in self._stores if self.function)
        self.variables = list(dict.fromkeys([*self.parameters, *stored]))

    @cached_property
    def outputs(self) -> list[str]:
        """The attributes that hold the course's interface, by their names or their use."""
        name, text = self.interface.name, self.tree.source.text
        return [
            f"self.{each}"
            for each in self.own.data
            if name
            if name in each
            or f"{each}.{self.interface.writes}" in text
            or f"self.{each} = {name}" in text
        ]

    def written_to(self, output: str, value: str) -> str:
        return f"{output}.{self.interface.writes}({value})"

    @cached_property
    def unread(self) -> list[str]:
        """Variables and attributes that get a value and are never used: a sign of a slip."""
        read = {name.id for name in self.tree.names(self.node, stored=False)}
        attributes = self.tree.find(ast.Attribute, self.cls) if self.cls else []
        idle = [n.attr for n in attributes if is_stored(n) and n.attr[0] == "_"]
        idle = [name for name in idle if self.program.text.count(f".{name}") == 1]
        return [name for name in self.variables if name not in read] + [f"self.{n}" for n in idle]

    @cached_property
    def unread_words(self) -> set[str]:
        return {name.removeprefix("self.").lstrip("_") for name in self.unread}

    @cached_property
    def is_result_used(self) -> bool:
        """Whether the function is more than a step: it is read, or called for its value."""
        name = self.function.name if self.function else ""
        uses = [node for node in self.tree.nodes if name and last_name(node) == name]
        calls = [node for node in uses if isinstance(node, ast.Call)]
        return not calls or any(type(self.tree.parent[call]) is not ast.Expr for call in calls)

    @cached_property
    def flags(self) -> list[str]:
        """The variables that are set to True or False."""
        values = ((n.id, getattr(self.tree.parent[n], "value", None)) for n in self._stores)
        return list({name: 0 for name, v in values if type(getattr(v, "value", None)) is bool})

    @cached_property
    def module_names(self) -> list[str]:
        names = []
        for node in self.tree.root.body:
            if isinstance(node, ast.Import | ast.ImportFrom):
                names += [alias.asname or alias.name for alias in node.names]
            else:
                names += defined_by(self.tree, node)
        return names

    @cached_property
    def helpers(self) -> set[str]:
        """The functions and constants of this file that are used only here."""
        nodes = [*self.tree.root.body, *(self.cls.body if self.cls else [])]
        names = (name for node in nodes for name in defined_by(self.tree, node))
        text, here = self.tree.source.text, self.tree.text(self.node)
        return {name for name in names if text.count(name) == here.count(name) + 1}

    def reachable(self, node: ast.AST) -> list[str]:
        """The variables that may have a value by the time that `node` runs."""
        line = getattr(node, "lineno", 0)
        earlier = {name.id for name in self._stores if name.lineno <= line}
        names = [v for v in self.variables if v in earlier or v in self.parameters]
        function = self.tree.around(node, ast.Lambda)
        return names + (parameters(function) if function else [])

    def find(self, *kinds: type) -> list[Any]:
        return [n for n in self.tree.within(self.node) if isinstance(n, kinds) and not is_idle(n)]

    def maker_of(self, variable: str) -> str:
        """The function whose result a variable first holds, if there is one."""
        stores = (self.tree.parent[name] for name in self._stores if name.id == variable)
        return next((called(getattr(node, "value", None)) for node in stores), "")

    def text(self, node: ast.AST) -> str:
        """Safe to put inside any other expression."""
        text = self.tree.text(node)
        is_atom = isinstance(node, ast.Name | ast.Attribute | ast.Call | ast.Subscript)
        return text if is_atom else f"({text})"

    def swap(
        self,
        kind: str,
        odds: float,
        node: ast.AST,
        text: str,
        about: ast.AST | None = None,
        topic: str = "",
    ) -> Change:
        """`text` in place of `node`."""
        return Change(kind, odds, about or node, *self.tree.span(node), text, topic)

    def exchange(
        self, kind: str, odds: float, about: ast.AST, one: ast.AST, two: ast.AST
    ) -> Change:
        """Two nodes change places."""
        (start, a), (b, end) = sorted([self.tree.span(one), self.tree.span(two)])
        text = self.tree.source.text
        return Change(kind, odds, about, start, end, text[b:end] + text[a:b] + text[start:a])

    def lines(self, first: ast.stmt, last: ast.stmt | None = None) -> tuple[int, int]:
        """Where whole lines start and end, with the final newline."""
        return self.tree.offset(first.lineno), self.tree.offset(
            ((last or first).end_lineno or 0) + 1
        )

    def reindented(self, statement: ast.stmt, indent: str) -> str:
        start, end = self.lines(statement)
        old = self.tree.indent(statement)
        lines = self.tree.source.text[start:end].rstrip("\n").split("\n")
        return "".join(f"{indent}{line.removeprefix(old)}\n" for line in lines)

    def insert(self, odds: float, after: ast.stmt, text: str, topic: str) -> Change:
        """New lines after a statement."""
        place = self.lines(after)[1]
        new = "".join(f"\n{self.tree.indent(after)}{line}" for line in text.split("\n"))
        place -= self.tree.source.text[place - 1] == "\n"
        change = Change("step-is-missing", odds, after, place, place, new, topic)
        if hasattr(after, "body"):
            return change._replace(
                node=self.tree.find(ast.stmt, after)[-1],
                place=f"after this line, outside the {block_word(after)} on line {after.lineno}",
            )
        return change


def block_word(statement: ast.AST) -> str:
    return (
        "loop"
        if isinstance(statement, ast.For | ast.While)
        else f"`{type(statement).__name__.lower()}`"
    )
