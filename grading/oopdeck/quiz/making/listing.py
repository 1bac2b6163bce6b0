"""Chooses the student's lines that a reader needs in order to answer a question."""

import ast
import inspect
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache

from ...analysis import syntax
from ...analysis.effects import MUTATING
from ...analysis.syntax import Function
from ...analysis.tree import defined_by, tree_of
from ...submission import Source
from ..question import Edit, Excerpt
from .recording import PACKAGE, is_supplied
from .running import Activation, Run

CONSTRUCTORS = "__init__", "__post_init__", "__new__"


def needed_functions(run: Run, modules: Iterable[str]) -> list[Function]:
    """Those that ran, but for an earlier stage's objects that only hand back their arguments."""
    own = {PACKAGE + module for module in modules}
    read = set(re.findall(r"\.(\w+)", run.program.lines[-1]))
    of_interest = {
        _home(each)
        for each in run.activations
        if PACKAGE + each.module in own
        or type(each.first_argument).__module__ in own
        or not (_is_constructing(each) or _hands_back_an_argument(each))
        or read & set(getattr(each.first_argument, "__dict__", ())) - _arguments_of(each)
    }
    return [e.function for e in run.activations if e.function and _home(e) in of_interest]


def _home(activation: Activation) -> type | None:
    """The class of the object that it works for, if need be by way of plain functions."""
    methods = (each for each in activation.chain if not each.function or _has_self(each.function))
    return next((type(each.first_argument) for each in methods), None)


def _has_self(function: Function) -> bool:
    is_of_the_class = syntax.decorators(function.node) & {"staticmethod", "classmethod"}
    return function.owner is not None and not is_of_the_class


def _is_constructing(activation: Activation) -> bool:
    home = _home(activation)
    return any(e.name in CONSTRUCTORS and type(e.first_argument) is home for e in activation.chain)


def _hands_back_an_argument(activation: Activation) -> bool:
    function = activation.function
    return bool(function and is_getter(function.node)) and activation.name in _arguments_of(
        activation
    )


def _arguments_of(activation: Activation) -> set[str]:
    """Of its object's constructor."""
    constructor = getattr(type(activation.first_argument).__init__, "__code__", None)
    return set(constructor.co_varnames[: constructor.co_argcount]) if constructor else set()


def is_getter(function: ast.FunctionDef) -> bool:
    body = syntax.code_of(function)
    value = body[0].value if len(body) == 1 and isinstance(body[0], ast.Return) else None
    return value is not None and (syntax.own_attribute(value) or "").lstrip("_") == function.name


def class_of(kind: type, sources: Mapping[str, Source]) -> tuple[Source, ast.ClassDef] | None:
    """Where the student wrote a class."""
    if source := sources.get(kind.__module__.removeprefix(PACKAGE)):
        for node in syntax.classes(source):
            if node.name == kind.__name__:
                return source, node
    return None


def listing(
    functions: Iterable[Function],
    kinds: Iterable[type],
    program: Iterable[str],
    sources: Mapping[str, Source],
    edit: Edit | None = None,
) -> list[Excerpt]:
    """The functions, their constants, and the headers and fields of their classes and `kinds`."""
    nodes: dict[Source, set[ast.stmt]] = defaultdict(set)
    classes = {found for kind in kinds if (found := class_of(kind, sources))}
    for function in functions:
        nodes[function.source].add(function.node)
        if function.owner:
            classes.add((function.source, function.owner))
    read = set(re.findall(r"\.(\w+)", " ".join(program)))
    for source, owner in classes:
        for name in read & _constants(source).keys():
            nodes[source] |= {each for each, home in _constants(source)[name] if home is owner}
        nodes[source] |= {owner, *(n for n in owner.body if isinstance(n, ast.AnnAssign))}
    _add_constants(nodes, sources)
    excerpts = []
    for source in dict.fromkeys(sources.values()):
        if source in nodes:
            lines = source.text.split("\n")
            if edit and edit.module == source.module:
                lines[edit.line - 1] = edit.text
            numbers = sorted({number for node in nodes[source] for number in _lines_of(node)})
            shown = [(n, lines[n - 1].rstrip().expandtabs(4)) for n in numbers]
            code = [(n, text) for n, text in shown if text.strip()[:1] not in ("", "#")]
            excerpts.append(Excerpt(path=source.path, lines=code))
    return excerpts


def _add_constants(nodes: dict[Source, set[ast.stmt]], sources: Mapping[str, Source]) -> None:
    waiting = [(s, n) for s in nodes for n in nodes[s] if not isinstance(n, ast.ClassDef)]
    for source, node in waiting:
        for name in set(map(syntax.last_name, tree_of(source).within(node))):
            homes = [source] if name in _constants(source) else _exporters(name, source, sources)
            for home in homes:
                for statement, owner in _constants(home)[name]:
                    if statement not in nodes[home]:
                        nodes[home] |= {statement, owner or statement}
                        waiting.append((home, statement))


def _exporters(name: str, user: Source, sources: Mapping[str, Source]) -> list[Source]:
    """The other file that defines a constant, which `user` imports or inherits."""
    is_constant = name.isupper() or name.startswith("_")
    return [
        source
        for source in sources.values()
        if is_constant and source is not user and name in _constants(source)
    ][-1:]


@lru_cache(maxsize=64)
def _constants(source: Source) -> dict[str, list[tuple[ast.stmt, ast.ClassDef | None]]]:
    """The statements at the top of a file or a class that give each name its value."""
    tree = tree_of(source)
    found: dict[str, list[tuple[ast.stmt, ast.ClassDef | None]]] = defaultdict(list)
    for owner in [None, *syntax.classes(source)]:
        for statement in (owner or tree.root).body:
            if isinstance(statement, ast.Assign | ast.AnnAssign) and statement.value:
                for name in defined_by(tree, statement):
                    found[name].append((statement, owner))
    for statement in tree.root.body:  # those that go on to fill a table
        if isinstance(statement, ast.For | ast.Expr | ast.AugAssign | ast.Assign):
            for name in _changed_by(statement) & found.keys():
                found[name].append((statement, None))
    return dict(found)


def _changed_by(statement: ast.stmt) -> set[str]:
    names = set()
    for node in ast.walk(statement):
        if isinstance(node, ast.AugAssign):
            names.add(syntax.last_name(node.target))
        elif isinstance(node, ast.Subscript) and syntax.is_stored(node):
            names.add(syntax.last_name(node.value))
        elif isinstance(node, ast.Call) and syntax.called(node) in MUTATING:
            names.add(syntax.last_name(getattr(node.func, "value", None)))
    return names


def _lines_of(node: ast.stmt) -> set[int]:
    """All of a statement but its docstring. Of a class, only the header."""
    if not isinstance(node, ast.FunctionDef | ast.ClassDef):
        return set(range(node.lineno, (node.end_lineno or 0) + 1))
    first = min(part.lineno for part in [node, *node.decorator_list])
    if isinstance(node, ast.ClassDef):
        return set(range(first, max([node.lineno, *(b.end_lineno or 0 for b in node.bases)]) + 1))
    lines = set(range(first, (node.end_lineno or 0) + 1))
    if ast.get_docstring(node) is not None and node.body[0].lineno > node.lineno:
        lines -= _lines_of(node.body[0])
    return lines


def notes_on(run: Run) -> list[str]:
    """What the course says of each supplied class that the program names."""
    notes = []
    for module, name, _ in run.program.imports:
        if is_supplied(module) and (text := inspect.getdoc(run.names[name])):
            parameters = inspect.signature(run.names[name]).parameters.values()
            plain = ", ".join(str(each.replace(annotation=each.empty)) for each in parameters)
            notes.append(f"`{name}({plain})` is supplied. {' '.join(text.split())}")
    return notes
