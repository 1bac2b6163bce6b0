"""A test as a student is shown it: one plain function that begins with all that was set up.

It is only ever read, for transcripts and traces. No grade depends on it.
"""

import ast
import copy
import re
import traceback
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import pairwise
from typing import Any

from ...checks.showing import show
from .collecting import Case
from .expectations import UNITTEST_METHODS, WORDS
from .loading import TestFile

EXPECTATIONS = ("expect_all", "expect_method")
LONGEST_CONSTANT = 400  # of a file's own variable that is shown


class Scripts:
    def __init__(self, files: Mapping[str, TestFile], solution: Collection[str]) -> None:
        self._trees = {str(file.path): file.tree for file in files.values()}
        imports = (
            n for tree in self._trees.values() for n in tree.body if isinstance(n, ast.Import)
        )
        aliases = (alias for node in imports for alias in node.names if alias.name in solution)
        self._modules = {alias.asname or alias.name for alias in aliases}
        self._case = Case()
        self._values: dict[str, str] = {}
        self._steps: list[Callable[..., Any]] = []
        self._comparing = 0  # the line at which the student's code raised while it was compared

    def note(self, case: Case, steps: list[Callable[..., Any]]) -> None:
        """Which case is about to run, and after what. Its values may be changed by the run."""
        self._case, self._steps, self._comparing = case, steps, 0
        lasting = (bool, int, float, str, type(None))
        self._values = {
            name: show(value) if type(value) in (list, tuple, dict, set) else ""
            for name, value in case.values.items()
            if type(value) not in lasting
        }

    def note_error(self, error: Exception) -> None:
        for (_, line), (inner, _) in pairwise(traceback.walk_tb(error.__traceback__)):
            if inner.f_code.co_name in EXPECTATIONS:
                self._comparing = line

    def function_at(self, filename: str, name: str, line: int) -> ast.FunctionDef | None:
        function = self._find(filename, line)
        if function is None or function.name != name:
            return None
        plain = _Plain(self._modules)
        script = plain.visit(copy.deepcopy(function))
        for node in ast.walk(script):
            if isinstance(node, ast.Expr) and node.lineno == self._comparing:
                _show_comparison(node.value)
        body, before = _without_docstring(script), []
        if name.startswith("test"):
            told = Counter(re.findall(r"\w+", " ".join(map(_as_told, body))))
            body = [node for node in body if not _only_words_a_failure(node, told)]
            before = [*self._arguments(function, told), *self._setting_up()]
        else:
            body = list(_giving_value_to(name, body))
        before = [*self._constants(filename, [*before, *body]), *before]
        before = plain.visit(ast.Module(copy.deepcopy(before), [])).body
        for node in (part for statement in before for part in ast.walk(statement)):
            vars(node).update(lineno=0, end_lineno=0)
        script.body = [*before, *body]
        known = self._case.values.keys() - self._values.keys()
        script.args.args = [each for each in script.args.args if each.arg in known]
        found: ast.FunctionDef = script
        return found

    def _find(self, filename: str, line: int) -> ast.FunctionDef | None:
        """The outermost function that holds the line, which may be that of a decorator."""
        for node in ast.walk(self._trees.get(filename, ast.Pass())):
            if isinstance(node, ast.FunctionDef):
                first = min([node.lineno, *(part.lineno for part in node.decorator_list)])
                if first <= line <= (node.end_lineno or 0):
                    return node
        return None

    def _arguments(self, test: ast.FunctionDef, told: Collection[str]) -> Iterator[ast.stmt]:
        """The values that cannot be written in place, as the file has them if it can be seen."""
        for name, shown in self._values.items():
            text = _as_listed(test, name, self._case.rows[name]) or shown
            # An object is needed even as the expected value, which a failure calls by its name.
            if text and (name in told or not shown):
                yield _assignment(name, ast.Name(text, ast.Load()), test)

    def _setting_up(self) -> Iterator[ast.stmt]:
        for step in self._steps:
            if function := self._find(step.__code__.co_filename, step.__code__.co_firstlineno):
                name = vars(step)["fixture"].name if "fixture" in vars(step) else function.name
                param = show(self._case.params.get(name))
                function = _WithParam(param).visit(copy.deepcopy(function))
                _rename_result(function, name)
                yield from _giving_value_to(name, _without_docstring(function))

    def _constants(self, filename: str, body: list[ast.stmt]) -> list[ast.stmt]:
        """The file's own short variables that these statements use."""
        used = set(re.findall(r"\w+", " ".join(map(_as_told, body))))
        shown: list[ast.stmt] = []
        for node in reversed(self._trees[filename].body):
            if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) in used:
                if len(ast.unparse(node)) <= LONGEST_CONSTANT:
                    shown.insert(0, node)
                    used.update(re.findall(r"\w+", ast.unparse(node.value)))
        return shown


class _Plain(ast.NodeTransformer):
    """Leaves out what only a test framework needs, such as `self.` and `subTest`."""

    def __init__(self, modules: Collection[str]) -> None:
        self._prefixes = {"self", "cls", *modules}
        self._caught: set[str] = set()

    def visit_With(self, node: ast.With) -> Any:
        first = node.items[0]
        if ast.unparse(first.context_expr).startswith("expect_error") and first.optional_vars:
            self._caught.add(ast.unparse(first.optional_vars))
        self.generic_visit(node)
        return node.body if ast.unparse(first.context_expr).startswith("subTest(") else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        owner = ast.unparse(node.value)
        if owner in self._prefixes:
            return ast.Name(node.attr, node.ctx)
        if owner in self._caught and node.attr in ("exception", "value"):
            return ast.Name("error", node.ctx)
        if owner in ("student", "earlier"):  # which a transcript would take for a suite's own
            return ast.Name(ast.unparse(node), node.ctx)
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        text = ast.unparse(node)
        # As a name, it is left out when it passed: it changes nothing.
        return ast.Name(text, ast.Load()) if text in ("type(error)", "str(error)") else node


class _WithParam(ast.NodeTransformer):
    def __init__(self, param: str) -> None:
        self._param = param

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        is_param = ast.unparse(node) == "request.param"
        return ast.Name(self._param, ast.Load()) if is_param else self.generic_visit(node)


def _without_docstring(function: ast.FunctionDef) -> list[ast.stmt]:
    return function.body[1:] if ast.get_docstring(function) else function.body


def _show_comparison(call: ast.expr) -> None:
    """Make the whole comparison the expectation's first argument."""
    match call:
        case ast.Call(
            ast.Name("expect_all"), [_, ast.List([ast.Tuple([sign, other, _, left])]), *_]
        ):
            operator = ast.literal_eval(sign)
        case ast.Call(args=[_, ast.Tuple([name, _, left, _]), ast.List([other, *_]), *_]):
            operator = UNITTEST_METHODS[ast.literal_eval(name)]
        case _:
            return
    if len(WORDS[operator]) == 2:
        sides = [f"({ast.unparse(call.args[0])})", f"({ast.unparse(other)})"]
        if ast.literal_eval(left):
            sides.reverse()
        call.args[0] = ast.parse(f" {operator} ".join(sides), mode="eval").body


def _only_words_a_failure(node: ast.stmt, told: Counter[str]) -> bool:
    """Such as `expected = 3`, whose name is in no other line that is shown."""
    match node:
        case ast.Assign([ast.Name(name)], value) if told[name] == 1:
            # Anything but a plain value may run the student's code.
            is_plain = not any(isinstance(part, ast.Name) for part in ast.walk(value))
            return is_plain or isinstance(value, ast.JoinedStr)
    return False


def _as_told(node: ast.stmt) -> str:
    """Of an expectation, a transcript shows only the first argument."""
    match node:
        case ast.Expr(ast.Call(ast.Name("expect_all" | "expect_method"), [subject, *_])):
            return ast.unparse(subject)
        case ast.For(iter=values, body=body):
            return " ".join([ast.unparse(values), *map(_as_told, body)])
    return ast.unparse(node)


def _as_listed(test: ast.FunctionDef, name: str, row: int) -> str:
    """The source of one value in the test's `parametrize`, if that has its cases in a list."""
    for decorator in test.decorator_list:
        match decorator:
            case ast.Call(args=[argnames, ast.List(rows) | ast.Tuple(rows), *_]):
                names = re.findall(r"\w+", ast.unparse(argnames))
                if name not in names or any(isinstance(each, ast.Starred) for each in rows):
                    continue
                values = [rows[row]]
                match rows[row]:
                    case ast.Call(ast.Attribute(attr="param"), listed):
                        values = listed
                    case ast.Tuple(listed) | ast.List(listed) if len(names) > 1:
                        values = listed
                if len(values) == len(names):
                    return ast.unparse(values[names.index(name)])
    return ""


def _result_of(node: ast.stmt) -> ast.Return | ast.Yield | None:
    result = node.value if isinstance(node, ast.Expr) else node
    return result if isinstance(result, ast.Return | ast.Yield) else None


def _rename_result(fixture: ast.FunctionDef, name: str) -> None:
    """Give the variable that a fixture returns the name by which the test knows it."""
    result = next(filter(None, map(_result_of, fixture.body)), None)
    names = [node for node in ast.walk(fixture) if isinstance(node, ast.Name)]
    if result and isinstance(result.value, ast.Name):
        uses = [node for node in names if node.id == result.value.id]
        if any(isinstance(node.ctx, ast.Store) for node in uses):
            for node in uses:
                node.id = name


def _giving_value_to(name: str, body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """A fixture's lines, with an assignment in place of its `return` or `yield`."""
    for node in body:
        if result := _result_of(node):
            if result.value and ast.unparse(result.value) != name:
                yield _assignment(name, result.value, node)
            return
        yield node


def _assignment(name: str, value: ast.expr, place: ast.stmt) -> ast.stmt:
    return ast.copy_location(ast.Assign([ast.Name(name, ast.Store())], value), place)
