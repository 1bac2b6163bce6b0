"""Retells a check, up to the line where it stopped, as lines that `oopdeck try` can run.

The check's own source is the script, so a check that passes costs nothing to record.
"""

import ast
import copy
import io
import linecache
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import redirect_stdout
from functools import lru_cache
from typing import Any

from ..checks.expectations import expect_read_only
from ..checks.exploring import told_by
from ..checks.failure import Failure
from ..checks.scripts import SCRIPTS
from ..checks.showing import Text, show, show_error
from ..checks.signals import Mismatch
from ..checks.transcript_names import Names, offers
from .lab import Lab

MOST_CASES = 12  # of a loop, to be listed one by one


def retell(failure: Failure, lab: Lab | None = None) -> list[str]:
    """With a lab, what passed earlier is told too, if the failure does not come without it."""
    if (story := told_by(failure.error)) is not None:
        return _at_the_prompt(story)
    for frame, line in failure.told_from:
        test = function_at(frame.f_code.co_filename, frame.f_code.co_name, line)
        if test is None:
            continue
        teller = Teller(test, frame.f_locals, frame.f_globals)
        if teller.lacks_an_argument and frame is not failure.told_from[-1][0]:
            continue
        brief = teller.up_to(line)
        if _could_not_even_read(failure):
            return _at_the_prompt([*brief[:-1], brief[-1].partition(" = ")[0]])
        if lab is None or failure.timed_out or not teller.has_left_out:
            return _at_the_prompt(brief)
        if _gives(brief, frame.f_globals, failure, lab):
            return _at_the_prompt(brief)
        whole = Teller(test, frame.f_locals, frame.f_globals, in_full=True).up_to(line)
        return _at_the_prompt(whole if _gives(whole, frame.f_globals, failure, lab) else brief)
    return []


def _could_not_even_read(failure: Failure) -> bool:
    """Whether a test that an attribute is read-only stopped before it came to assign to it."""
    frames = (frame for frame, _ in failure.frames if frame.f_code is expect_read_only.__code__)
    return any("before" not in frame.f_locals for frame in frames)


def transcript(
    filename: str,
    function: str,
    line: int,
    variables: Mapping[str, Any] | None = None,
    helpers: Mapping[str, Any] | None = None,
) -> list[str]:
    """The same, from a place alone: for a check that had to be stopped from outside."""
    test = function_at(filename, function, line)
    return _at_the_prompt(Teller(test, variables or {}, helpers or {}).up_to(line)) if test else []


def _at_the_prompt(statements: Iterable[str]) -> list[str]:
    return [
        f"{'...' if number else '>>>'} {text}"
        for statement in statements
        for number, text in enumerate(statement.split("\n"))
    ]


def function_at(filename: str, name: str, line: int) -> ast.FunctionDef | None:
    """The top-level function that holds `line`, with its true line numbers."""
    if filename in SCRIPTS:
        return SCRIPTS[filename](filename, name, line)
    lines = linecache.getlines(filename)
    starts = [n for n, text in enumerate(lines[:line]) if text.startswith(f"def {name}(")]
    if not starts:
        return None
    ends = (n for n in range(line, len(lines)) if lines[n][:1] not in " \n)")
    return _parsed("\n" * starts[-1] + "".join(lines[starts[-1] : next(ends, len(lines))]))


@lru_cache(maxsize=32)
def _parsed(text: str) -> ast.FunctionDef | None:
    try:
        node = ast.parse(text).body[0]
    except SyntaxError:
        return None
    return node if isinstance(node, ast.FunctionDef) else None


def _gives(statements: list[str], suite: Mapping[str, Any], failure: Failure, lab: Lab) -> bool:
    """Whether these lines, on freshly loaded code, end as the check did."""

    def replay() -> str:
        names, result = Names(suite), ""
        for statement in statements:
            try:
                is_value = isinstance(ast.parse(statement).body[0], ast.Expr)
                with redirect_stdout(io.StringIO()):
                    value = eval(compile(statement, "", "eval" if is_value else "exec"), names)
                result = show(value)
            except Mismatch as halt:
                result = halt.got_text
            except Exception as error:
                result = show_error(error)
        return result

    error = failure.error
    got = error.got_text if isinstance(error, Mismatch) else show_error(error)
    lab.code.forget()
    result = lab.attempt(replay)
    if result is None or got == "no error":
        return result is None or not re.match(r"\w+(Error|Exception)(:|$)", result)
    return got == result or got.startswith(f"{result} (")


class Teller(ast.NodeTransformer):
    """Words a check's statements as a student would type them."""

    def __init__(
        self,
        test: ast.FunctionDef,
        variables: Mapping[str, Any],
        helpers: Mapping[str, Any],
        in_full: bool = False,
    ) -> None:
        self._test = test
        self._variables = variables
        self._helpers = helpers
        self._in_full = in_full
        self._filled: dict[str, ast.expr] = {}
        self.has_left_out = False
        self.lacks_an_argument = not self._fill_in(argument.arg for argument in test.args.args)

    def up_to(self, line: int) -> list[str]:
        body = self._test.body[1:] if ast.get_docstring(self._test) else self._test.body
        return list(self._tell(body, line))

    def one(self, statement: ast.stmt, is_last: bool) -> str:
        """A simple statement by itself, with the values of the loops that it is in."""
        for loop in ast.walk(self._test):
            if isinstance(loop, ast.For) and _holds(loop.body, statement.lineno):
                self._fill_in(_names_in(loop.target))
        told = self._simple(statement, is_last) or self._simple(statement, is_last=True)
        return ast.unparse(told) if told else ""

    def _fill_in(self, names: Iterable[str]) -> bool:
        """Show these variables as the values that they had. False if one cannot be written."""
        written = {name: _written(self._variables.get(name, self)) for name in names}
        self._filled.update((name, node) for name, node in written.items() if node)
        return all(written.values())

    def _tell(self, body: list[ast.stmt], line: int) -> Iterator[str]:
        for node in body:
            if node.lineno > line:
                return
            is_last = line <= (node.end_lineno or 0)
            if isinstance(node, ast.For) and _holds(node.body, line):
                yield from self._loop(node, line)
            elif isinstance(node, ast.If) and _holds(node.body + node.orelse, line):
                yield from self._tell(node.body if _holds(node.body, line) else node.orelse, line)
            elif isinstance(node, ast.With) and (kind := _expected_error(node)):
                remark = "" if is_last else f"  # raises {self._text(kind)}, as it should"
                stop = line if _holds(node.body, line) else node.end_lineno or line
                *before, last = self._tell(node.body, stop)
                yield from [*before, last + remark]
            elif told := self._whole(node, is_last, line):
                yield ast.unparse(told)

    def _loop(self, loop: ast.For, line: int) -> Iterator[str]:
        earlier = self._earlier_cases(loop) if self._in_full else None
        if earlier and (before := self._whole(loop)):
            assert isinstance(before, ast.For)
            before.iter = earlier
            yield ast.unparse(before)
        if self._fill_in(_names_in(loop.target)):
            self.has_left_out = True
            yield from self._tell(loop.body, line)
        elif told := self._whole(loop, is_last=True, line=line):
            yield ast.unparse(told)

    def _earlier_cases(self, loop: ast.For) -> ast.expr | None:
        """What the loop had gone through before it came to the case that failed."""
        if not any(isinstance(part, ast.Name) for part in ast.walk(loop.target)):
            return None
        scope = {**self._helpers, **self._variables}
        try:
            cases = list(eval(ast.unparse(loop.iter), scope))
            now = _comparable(eval(ast.unparse(loop.target), scope))
            count = [_comparable(case) for case in cases].index(now)
        except Exception:
            return None
        if count <= MOST_CASES:
            return _written(cases[:count]) if count else None
        return ast.parse(f"list({self._text(loop.iter)})[:{count}]", mode="eval").body

    def _whole(self, node: ast.stmt, is_last: bool = False, line: int = 0) -> ast.stmt | None:
        """A statement with all that is inside it, less the expectations."""
        if isinstance(node, ast.With) and _expected_error(node):
            handler = ast.ExceptHandler(ast.Name("Exception"), None, [ast.Pass()])
            return ast.Try(self._block(node.body, line), [handler], [], [])
        if not isinstance(node, ast.For | ast.While | ast.If | ast.With):
            return self._simple(node, is_last)
        told = copy.copy(node)
        told.body, orelse = [], getattr(node, "orelse", [])
        vars(told)["orelse"] = []
        told = copy.deepcopy(told)
        self.generic_visit(told)
        told.body = self._block(node.body, line)
        vars(told)["orelse"] = self._block(orelse, line) if orelse else []
        is_idle = all(isinstance(part, ast.Pass) for part in told.body + vars(told)["orelse"])
        return None if is_idle and not is_last else told

    def _block(self, body: list[ast.stmt], line: int) -> list[ast.stmt]:
        told = (self._whole(node, _holds([node], line), line) for node in body)
        return [node for node in told if node] or [ast.Pass()]

    def _simple(self, node: ast.stmt, is_last: bool) -> ast.stmt | None:
        node = copy.deepcopy(node)
        self.generic_visit(node)
        if isinstance(node, ast.Assert):
            return ast.Expr(node.test)
        call = node.value if isinstance(node, ast.Expr) else None
        name = getattr(getattr(call, "func", None), "id", "")
        if not (isinstance(call, ast.Call) and name.startswith("expect") and call.args):
            return node
        subject = call.args[0]
        acts = any(isinstance(part, ast.Call | ast.BinOp) for part in ast.walk(subject))
        if not (is_last or acts or self._in_full):
            self.has_left_out = True
            return None  # it only looked, and saw the right thing
        if name == "expect_read_only" and len(call.args) == 3:
            owner, attribute, value = map(ast.unparse, call.args)
            return ast.parse(f"{owner}.{attribute.strip(chr(39))} = {value}").body[0]
        if is_last and (view := getattr(self._helpers.get(name), "seen_through", None)):
            subject = ast.Call(ast.Name(view), [subject], [])
        return ast.Expr(subject)

    def _text(self, node: ast.expr) -> str:
        return ast.unparse(self.visit(copy.deepcopy(node)))

    def visit_Name(self, node: ast.Name) -> ast.expr:
        is_read = isinstance(getattr(node, "ctx", None), ast.Load)
        return self._filled.get(node.id, node) if is_read else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        owner = getattr(node.value, "id", None)
        is_hidden = owner == "earlier" and offers(self._helpers.get("student"), node.attr)
        if owner in ("student", "earlier") and not is_hidden and node.attr not in self._helpers:
            return ast.Name(node.attr)
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        name = getattr(node.func, "id", "")
        if name == "getattr" and ast.unparse(node.args[0]) == "student":
            return ast.Name(ast.unparse(node.args[1]).strip("'"))
        render = getattr(self._helpers.get(name), "shown_as", None)
        if render and all(isinstance(argument, ast.Constant) for argument in node.args):
            return ast.Name(render(*map(ast.literal_eval, node.args)))
        return node


def _holds(body: Sequence[ast.stmt], line: int) -> bool:
    return bool(body) and body[0].lineno <= line <= (body[-1].end_lineno or 0)


def _names_in(target: ast.expr) -> list[str]:
    return [part.id for part in ast.walk(target) if isinstance(part, ast.Name)]


def _expected_error(node: ast.With) -> ast.expr | None:
    call = node.items[0].context_expr
    if isinstance(call, ast.Call) and ast.unparse(call.func).endswith(("expect_error", "raises")):
        return call.args[0] if call.args else None
    return None


def _comparable(value: object) -> str | None:
    written = _written(value)
    return ast.unparse(written) if written else None


def _written(value: Any) -> ast.expr | None:
    """Source for a plain value or a class. It runs none of the student's code."""
    kind = type(value)
    if kind in (list, tuple):
        items = [node for item in value if (node := _written(item))]
        shape = ast.List if kind is list else ast.Tuple
        return shape(items, ast.Load()) if len(items) == len(value) else None
    if kind is float and not math.isfinite(value):
        return None
    if value is None or kind in (str, int, float, bool):
        return ast.parse(repr(value), mode="eval").body
    if kind is Text:
        return ast.Name(str(value))
    return ast.Name(value.__name__) if issubclass(kind, type) else None
