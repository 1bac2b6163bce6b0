"""A failure, joined to the syntax of the code that ran."""

import ast
import linecache
import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from ..analysis.program import Program
from ..analysis.syntax import is_idle, last_name, target_of
from ..analysis.tree import Line, Tree, defined_by, tree_of
from ..checks.declare import Check
from ..checks.failure import Failure
from ..checks.signals import Halt, Mismatch
from ..submission.model import Source
from . import blame
from .lab import Lab
from .relations import wanted_in_text

PLAIN = int, float, str, bool, type(None)


class Suspect(NamedTuple):
    """A function that ran, a constant that one uses, or a class's header."""

    tree: Tree
    node: ast.stmt
    weight: float  # 1 for the function that the check is about

    @property
    def is_the_tasks(self) -> bool:
        """Whether the failing task asks for it, or no task does."""
        return self.weight >= 0.5

    def holds(self, line: Line) -> bool:
        last = self.node.lineno if type(self.node) is ast.ClassDef else self.node.end_lineno or 0
        return line.source == self.tree.source and self.node.lineno <= line.number <= last


class Evidence:
    def __init__(self, lab: Lab, check: Check, failure: Failure) -> None:
        self.lab, self.check, self.failure = lab, check, failure
        self.stage, self.code, self.reference = lab.stage, lab.code, lab.reference
        self.own = blame.own_sources(lab.stage, lab.code)
        # The exception, also where it came in place of an expected one.
        self.error = failure.got if isinstance(failure.got, BaseException) else failure.error
        self.is_wrong_value = isinstance(self.error, Mismatch)
        self.chain = blame.call_chain(failure, lab.code)
        self._order = {place: order for order, place in enumerate(failure.lines)}

    @cached_property
    def program(self) -> Program:
        """This stage, and whatever its files import, directly or not."""
        known = tuple({**self.code.given, **self.code.sources}.items())
        return _program(tuple(self.own), known, tuple(self.code.given.values()))

    def run(self) -> None:
        """The check that failed. It calls the student's code, so it needs `lab.attempt`."""
        self.lab.cases(self.check.task)[self.check.id]()

    @cached_property
    def is_stateless(self) -> bool:
        """Whether nothing is kept on a class or a module, for one experiment to leave behind."""
        trees = [tree_of(source) for source in self.own]
        outside = (n for t in trees for c in t.root.body for n in getattr(c, "body", [c]))
        values = (getattr(node, "value", None) for node in outside if target_of(node))
        has_a_list = any(isinstance(value, ast.List | ast.Dict | ast.Call) for value in values)
        assigns = r"\bglobal |\b[A-Z]\w*\.\w+ *[-+]?=[^=]|=\s*\[\]\s*[,)]"
        return not has_a_list and not any(re.search(assigns, s.text) for s in self.own)

    @property
    def is_about_text(self) -> bool:
        """Whether a text is at fault, or the error came while one was being made."""
        is_made = self.chain and self.makes_text(self.chain[0].text)
        return bool(wanted_in_text(self.failure.expected) or (is_made and not self.is_wrong_value))

    def makes_text(self, code: str) -> bool:
        return '"' in code or "'" in code or self.program.interface.writes_in(code)

    @property
    def is_about_numbers(self) -> bool:
        """Whether the wrong value is one that no wording could put right."""
        got = self.failure.got
        values = got if type(got) in (list, tuple) else [got]
        return bool(values) and all(type(value) in (int, float, bool) for value in values)

    @property
    def checked_line(self) -> str:
        """The check's own line that failed."""
        for frame, line in self.failure.told_from:
            return linecache.getline(frame.f_code.co_filename, line)
        return ""

    @property
    def suite_text(self) -> str:
        for frame, _ in self.failure.told_from[-1:]:
            return "".join(linecache.getlines(frame.f_code.co_filename))
        return ""

    def has_run(self, tree: Tree, node: Any) -> bool:
        lines = range(node.lineno, (node.end_lineno or node.lineno) + 1)
        return any((tree.source.filename, line) in self._order for line in lines)

    def when(self, tree: Tree, node: Any) -> int:
        """Larger for a line that ran later."""
        return self._order.get((tree.source.filename, node.lineno), -1)

    def last_to_run(self, tree: Tree, node: Any) -> ast.stmt | None:
        """Of the statements inside a function."""
        for filename, line in reversed(self.failure.lines):
            if filename == tree.source.filename and node.lineno < line <= node.end_lineno:
                statement = tree.statement_at(line)
                if statement and not (is_idle(statement) and statement in node.body[1:]):
                    return statement
        return None

    @cached_property
    def functions(self) -> list[tuple[Tree, ast.FunctionDef]]:
        """This stage's that ran, the latest first."""
        ran = [f for f in self.failure.functions if f.source.module.startswith(f"{self.stage.id}.")]
        trees = [(tree_of(function.source), function.node.lineno) for function in ran]
        return [(t, n) for t, line in trees for n in t.find(ast.FunctionDef) if n.lineno == line]

    @cached_property
    def suspects(self) -> list[Suspect]:
        """The likeliest first."""
        found = [Suspect(t, node, self._weight(t.name_of(node))) for t, node in self.functions]
        # An edit there can make `list(x)` fill the memory, in a loop that no counter can stop.
        found = [each for each in found if getattr(each.node, "name", "") != "__next__"]
        if self.is_wrong_value:  # the last to run most likely gave the value
            found[:1] = [last._replace(weight=max(last.weight, 0.6)) for last in found[:1]]
        class_name = self.failure.about.partition(".")[0]
        used: dict[str, float] = {class_name: 0.6}
        for tree, node, weight in found:
            names = [*map(last_name, tree.within(node)), tree.name_of(node).partition(".")[0]]  # type: ignore[arg-type]
            used.update({name: max(used.get(name, 0), 0.8 * weight) for name in names if name})
        used.update(dict.fromkeys(self.code.names_looked_up() - used.keys(), 0.4))
        for source in self.own:
            if any(name in source.text for name in used):
                found += self._definitions(tree_of(source), used, found)
        return sorted(found, key=lambda suspect: -suspect.weight)

    def _definitions(
        self, tree: Tree, used: dict[str, float], ran: list[Suspect]
    ) -> Iterator[Suspect]:
        """The classes and constants that are used, and a method that was wanted and never ran."""
        for node in reversed(tree.root.body):
            name = next((each for each in defined_by(tree, node) if each in used), "")
            if name in self.stage.task(self.check.task).writes and isinstance(node, ast.Assign):
                if type(self.failure.error) is Halt:
                    continue  # the student's answer to a question, and no code to repair
            if name in used and not isinstance(node, ast.FunctionDef):
                yield Suspect(tree, node, used[name])
                if not isinstance(node, ast.ClassDef):  # one constant may be made from others
                    used = {each.id: used[name] for each in tree.names(node, False)} | used
            if not (isinstance(node, ast.ClassDef) and name in used):
                continue
            for inner in node.body:
                if target_of(inner):
                    yield Suspect(tree, inner, used[name])
                elif isinstance(inner, ast.FunctionDef) and all(s.node is not inner for s in ran):
                    if tree.name_of(inner) in self.stage.task(self.check.task).writes:
                        yield Suspect(tree, inner, 0.5)

    def _weight(self, name: str) -> float:
        """Code that an earlier task has proven is the least likely to be at fault."""
        if name == self.failure.about:
            return 1
        names = {name, name.partition(".")[0]}
        tasks = [task.id for task in self.stage.tasks]
        owners = [task.id for task in self.stage.tasks if names & set(task.writes)]
        if self.check.task in owners:
            is_set_up = name.endswith(".__init__") and "." in self.failure.about
            return 0.5 if is_set_up else 0.8
        if owners:
            return 0.2 if tasks.index(owners[0]) < tasks.index(self.check.task) else 0.5
        is_its_class = name.partition(".")[0] == self.failure.about.partition(".")[0]
        if is_its_class or "." not in name:
            return 0.8
        return 0.5 if self.failure.about[0].islower() else 0.3  # a function's design is free

    def weight_of(self, tree: Tree, statement: Any, hints: list[Line]) -> float:
        """How likely a statement is to be at fault, beside the others of its function."""
        last = getattr(statement, "body", [statement])[0]
        lines = range(statement.lineno, max(statement.lineno + 1, last.lineno))
        if last is statement:
            lines = range(statement.lineno, statement.end_lineno + 1)
        if any(hint.source == tree.source and hint.number in lines for hint in hints):
            return 4
        if isinstance(statement, ast.FunctionDef) or not tree.around(statement, ast.FunctionDef):
            return 1
        if not self.has_run(tree, statement):
            return 1 if is_idle(statement) or tree.text(statement).startswith("elif") else 0.2
        is_aside = isinstance(statement, ast.Raise) or tree.text(statement).startswith("print(")
        if wanted := wanted_in_text(self.failure.expected):
            if any(f"{word} " in tree.text(statement) for word in re.findall(r"'(\w\w+) ", wanted)):
                return 8
            return 2.5 if self.makes_text(tree.text(statement)) else 0.6
        function = tree.around(statement, ast.FunctionDef)
        is_the_answer = isinstance(statement, ast.Return) and self.is_wrong_value
        if is_the_answer and function and tree.name_of(function) == self.failure.about:
            return 1.6
        return 0.5 if is_aside else 1

    @cached_property
    def differences(self) -> list[tuple[Any, Any]]:
        """Plain values that came out, each with the one that was expected in its place."""
        got, expected = self.failure.got, self.failure.expected
        if not self.is_wrong_value:
            return []
        is_row = type(got) in (list, tuple) and type(expected) is type(got)
        pairs = zip(got, expected, strict=False) if is_row else [(got, expected)]
        plain = [(a, b) for a, b in pairs if type(a) in PLAIN and type(b) in PLAIN and a != b]
        return plain[:3]


@lru_cache(maxsize=2)
def _program(
    own: tuple[Source, ...], known: tuple[tuple[str, Source], ...], supplied: tuple[Source, ...]
) -> Program:
    sources = list(own)
    for source in sources:
        imports = "".join(line for line in source.text.split("\n") if "import " in line)
        named = (s for m, s in known if m and m.rpartition(".")[2] in imports)
        sources += [each for each in named if not any(each is other for other in sources)]
    return Program(sources, supplied)
