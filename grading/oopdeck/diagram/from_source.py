"""Reads classes from a student's files without running them, so that any file is safe to draw."""

import ast
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path

from ..analysis.members import Definition, definitions_in, statements_of
from ..analysis.syntax import decorators, parse
from ..course import Course, Stage
from ..submission import Problem, Source, read_submission
from ..submission.compiling import compile_source
from .model import Box, Diagram, Member

Function = ast.FunctionDef | ast.AsyncFunctionDef
Names = dict[str, Box | str]  # what each of a file's names means: a class, or an imported path


def read_stages(course: Course, folder: Path, stages: Sequence[Stage]) -> Diagram:
    """The classes of `stages` and of the stages that they build on."""
    wanted = course.with_foundations(stages)
    sources = read_submission(course, folder, wanted).sources
    modules = {s: [m for m in sources if m.partition(".")[0] == s.id] for s in wanted}
    diagram = read_modules(sources, chain(*modules.values()))
    absent = "This stage has no files. `oopdeck update` brings back its skeletons."
    diagram.problems.extend(Problem(s.id, absent) for s in wanted if not (modules[s] or s.optional))
    return diagram


def read_modules(sources: Mapping[str, Source], modules: Iterable[str]) -> Diagram:
    """The classes of `modules`, and of the other `sources` that their parents come from."""
    reader = _Reader(sources)
    for module in modules:
        reader.names_in(module)
    return reader.diagram


class _Reader:
    """Follows imports as Python would, so a parent is always read before its child."""

    def __init__(self, sources: Mapping[str, Source]) -> None:
        self.diagram = Diagram([])
        self._sources = sources
        self._names: dict[str, Names] = {}

    def names_in(self, module: str) -> Names:
        if module not in self._sources:
            return {}
        source = self._sources[module]
        if source.path not in self._names:
            names = self._names[source.path] = {}
            for node in statements_of(self._parse(source)):
                self._take_in(node, source, names)
        return self._names[source.path]

    def _parse(self, source: Source) -> list[ast.stmt]:
        if not source.fault and (body := parse(source.text).body):
            return body
        code = source.fault or compile_source(source.text, source.path, source.filename)
        if isinstance(code, Problem):
            self.diagram.problems.append(code)
        return []

    def _take_in(self, node: ast.stmt, source: Source, names: Names) -> None:
        if isinstance(node, ast.ClassDef):
            names[node.name] = self._box(node, source, names)
        elif isinstance(node, ast.Import):
            names.update({alias.asname: alias.name for alias in node.names if alias.asname})
        elif isinstance(node, ast.ImportFrom):
            package = f"stages.{source.module}" + (
                ".__init__" if source.path.endswith("__init__.py") else ""
            )
            above = package.split(".")[: -node.level] if node.level else []
            origin = ".".join([*above, *filter(None, [node.module])])
            for alias in node.names:
                if alias.name == "*":
                    names.update(self.names_in(origin.removeprefix("stages.")))
                else:
                    names[alias.asname or alias.name] = f"{origin}.{alias.name}"
        elif isinstance(node, ast.Assign) and (value := _dotted(node.value)):
            names.update({_dotted(target): _meaning(value, names) for target in node.targets})

    def _box(self, node: ast.ClassDef, source: Source, names: Names) -> Box:
        members = list(map(_member, definitions_in(node)))
        text = "\n".join(source.text.split("\n")[node.lineno - 1 : (node.end_lineno or 0) + 2])
        is_bare = not members and bool(re.search(r"^\s+# Task \d", text, re.MULTILINE))
        box = Box(node.name, f"{source.path}:{node.lineno}", members=members, is_todo=is_bare)
        for base in filter(None, map(_dotted, node.bases)):
            if parent := self._find(_meaning(base, names)):
                box.parents.append(parent)
            elif base != "object":
                box.outside_parents.append(base.rpartition(".")[2])
        self.diagram.boxes.append(box)
        return box

    def _find(self, meaning: Box | str) -> Box | None:
        seen = set()
        while isinstance(meaning, str) and meaning not in seen:  # imports may go in a circle
            seen.add(meaning)
            module, _, name = meaning.removeprefix("stages.").rpartition(".")
            meaning = self.names_in(module).get(name, meaning)
        return meaning if isinstance(meaning, Box) else None


def _meaning(dotted: str, names: Names) -> Box | str:
    first, dot, rest = dotted.partition(".")
    known = names.get(first, first)
    if isinstance(known, Box):
        return dotted if rest else known
    return known + dot + rest


def _dotted(node: ast.expr) -> str:
    """`a.b` for `a.b` and `a.b[c]`; nothing for any other expression."""
    if isinstance(node, ast.Subscript):
        return _dotted(node.value)
    if isinstance(node, ast.Attribute):
        return f"{_dotted(node.value)}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""


def _member(definition: Definition) -> Member:
    name, kind, node = definition
    if isinstance(node, Function):
        return Member(name, kind, "abstractmethod" in decorators(node), _is_todo(node))
    return Member(name, kind)


def _is_todo(method: Function) -> bool:
    raised = [node for node in method.body if isinstance(node, ast.Raise)]
    return any(re.search(r"NotImplementedError\(.Task \d", ast.unparse(node)) for node in raised)
