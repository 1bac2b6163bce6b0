"""Fails the checks of a task whose code uses a function that its rubric forbids."""

import ast
import builtins
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from importlib import import_module
from types import FrameType
from typing import Any, NamedTuple

from ..checks.signals import Verdict
from ..checks.student import student_files
from ..course import Stage, Task
from ..course.outline_skeleton import names_of

DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
SCOPES = DEFINITIONS | ast.Lambda | ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
KINDS = (list, str, dict, set, tuple, int, float)  # whose methods can be forbidden
COMMON_MODULES = (
    "bisect collections copy datetime decimal fractions functools heapq itertools json math "
    "operator random re statistics string textwrap time"
).split()
JUMPS = ast.Return | ast.Raise | ast.Continue | ast.Break


class Use(NamedTuple):
    name: str
    file: str
    line: int
    is_sure: bool  # or else it may be the student's own method of that name


def unless_forbidden(stage: Stage, task: Task, run: Callable[[], object]) -> None:
    """Run a check of `task`. One that fails anyway is reported for its own fault."""
    others = frozenset(name for each in stage.tasks for name in each.writes) - set(task.writes)
    texts = tuple(student_files(stage.id).items())
    uses = find_uses(texts, task.writes, others, task.forbids)
    called: set[tuple[str, int]] = set()

    def note_call(frame: FrameType, event: str, function: Any) -> None:
        if event == "c_call":
            called.add((function.__name__, frame.f_lineno))

    profiler = sys.getprofile()
    sys.setprofile(profiler if all(use.is_sure for use in uses) else note_call)
    try:
        run()
    finally:
        sys.setprofile(profiler)
    for use in uses:
        if use.is_sure or (use.name.rpartition(".")[2], use.line) in called:
            raise Verdict(
                f"This task must be done without `{use.name}`, and line {use.line} of {use.file} "
                "uses it. Write those steps yourself.",
                where=f"{stage.id}/{use.file}:{use.line}",
                name="forbidden-call",
            )


@lru_cache(maxsize=32)
def find_uses(
    texts: tuple[tuple[str, str], ...],
    writes: tuple[str, ...],
    others: frozenset[str],
    forbids: tuple[str, ...],
) -> list[Use]:
    """The uses of forbidden names in what the task writes, or a helper of that.

    What `others` names is left out, since it belongs to other tasks, with their own rules.
    """
    files, uses = [], []
    for name, text in texts:
        with suppress(SyntaxError, ValueError, RecursionError):
            files.append(_File(name, ast.parse(text)))
    parts = [(file, name, node) for file in files for name, node in file.parts]
    own_names = {name.rpartition(".")[2] for _, name, _ in parts}
    for file in files:
        stored = (n for n in ast.walk(file.tree) if isinstance(n, ast.Attribute))
        own_names.update(node.attr for node in stored if isinstance(node.ctx, ast.Store))
    waiting = [part for part in parts if {part[1], part[1].partition(".")[0]} & set(writes)]
    seen = {id(node) for _, _, node in waiting}
    while waiting:
        file, _, root = waiting.pop(0)
        for node, local in _live(root, set()):
            if not isinstance(node, ast.Name | ast.Attribute) or type(node.ctx) is not ast.Load:
                continue
            meaning = file.meaning(node, local)
            word = node.id if isinstance(node, ast.Name) else node.attr
            is_method = isinstance(node, ast.Attribute) and not meaning
            if is_method:
                meaning = [f"{kind.__name__}.{word}" for kind in KINDS if hasattr(kind, word)]
            for name in forbids:
                if _is_called(meaning, name):
                    is_sure = not (is_method and word in own_names)
                    uses.append(Use(name.lstrip("."), file.name, node.end_lineno or 0, is_sure))
            if isinstance(node, ast.Name) and word in local:
                continue
            if isinstance(node, ast.Name) and meaning:  # it may be imported under another name
                word = meaning[0].rpartition(".")[2]
            for part in parts:
                if _is_reached(part[1], word) and part[1] not in others and id(part[2]) not in seen:
                    seen.add(id(part[2]))
                    waiting.append(part)
    return uses


def misspelling_of(name: str) -> str | None:
    """What a rubric probably means by a name that nothing has, and so would forbid nothing."""
    from difflib import get_close_matches

    owners: list[Any] = [*KINDS, *map(import_module, COMMON_MODULES)]
    known = {*dir(builtins), *sys.stdlib_module_names}
    for owner in owners:
        known.update(each for n in dir(owner) for each in (n, f"{owner.__name__}.{n}"))
    owner_name = name.lstrip(".").rpartition(".")[0]
    is_judged = not owner_name or any(owner_name == each.__name__ for each in owners)
    if not is_judged or name.lstrip(".") in known:
        return None
    return next(iter(get_close_matches(name.lstrip("."), sorted(known), 1, 0.8)), None)


class _File:
    def __init__(self, name: str, tree: ast.Module) -> None:
        self.name, self.tree = name, tree
        self.parts = list(_parts(tree.body))
        self._defined = {name for name, _ in self.parts}
        self._imports: dict[str, str] = {}
        self._starred: list[str] = []
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                for alias in node.names:
                    top = alias.name.partition(".")[0]
                    self._imports[alias.asname or top] = alias.name if alias.asname else top
            elif isinstance(node, ast.ImportFrom):
                for alias in node.names:
                    self._imports[alias.asname or alias.name] = f"{node.module}.{alias.name}"
                    if alias.name == "*":
                        self._starred.append(str(node.module))

    def meaning(self, node: ast.expr, local: set[str]) -> list[str]:
        """What a name may be in Python's library, such as `heapq.nsmallest`; or else nothing."""
        if isinstance(node, ast.Attribute):
            owners = self.meaning(node.value, local)
            return [f"{owner}.{node.attr}" for owner in owners]
        if not isinstance(node, ast.Name) or node.id in local:
            return []
        if node.id in self._imports:
            return [self._imports[node.id]]
        if node.id in self._defined:
            return []
        return [f"{module}.{node.id}" for module in ["builtins", *self._starred]]


def _is_called(meanings: list[str], name: str) -> bool:
    """`sqrt` and `math` both cover `math.sqrt`, and `sort` covers `list.sort`."""
    meanings = [meaning.removeprefix("builtins.") for meaning in meanings]
    name = name.lstrip(".")
    is_a_module = name in sys.stdlib_module_names
    return any(
        f".{meaning}".endswith(f".{name}") or (is_a_module and meaning.startswith(f"{name}."))
        for meaning in meanings
    )


def _is_reached(name: str, word: str) -> bool:
    """A method by its name; and the special methods of a class by the class's."""
    owner, _, last = name.rpartition(".")
    return last == word or (owner == word and last.startswith("__"))


def _parts(body: list[ast.stmt], prefix: str = "") -> Iterator[tuple[str, ast.AST]]:
    """Each function, method and variable, by its name."""
    for node in body:
        if isinstance(node, ast.ClassDef):
            yield prefix + node.name, ast.Tuple(node.bases)
            yield from _parts(node.body, f"{node.name}.")
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            yield prefix + node.name, node
        elif isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            for name in names_of(node):
                yield prefix + name, node.value
        elif "__main__" not in ast.unparse(getattr(node, "test", ast.Pass())):
            inner = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.stmt)]
            yield from _parts(inner, prefix)


def _locals(scope: ast.AST) -> set[str]:
    """Its own, and not those of a function or comprehension inside it."""
    names = set()
    for node in ast.iter_child_nodes(scope):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.arg):
            names.add(node.arg)
        elif isinstance(node, DEFINITIONS):
            names.add(node.name)
        if not isinstance(node, SCOPES):
            names |= _locals(node)
    return names


def _live(node: ast.AST, outer: set[str]) -> Iterator[tuple[ast.AST, set[str]]]:
    """The nodes that can run, each with the local names that it sees.

    Not type hints, nor what follows a `return`.
    """
    yield node, outer
    inner = outer | _locals(node) if isinstance(node, SCOPES) else outer
    for field, value in ast.iter_fields(node):
        is_never_run = field == "body" and getattr(getattr(node, "test", None), "value", 1) is False
        if field in ("annotation", "returns") or is_never_run:
            continue
        children = value if isinstance(value, list) else [value]
        for child in children:
            if isinstance(child, ast.AST):
                yield from _live(child, outer if field in ("args", "decorator_list") else inner)
            if isinstance(child, JUMPS):
                break
