"""The failing call as a row of statements, each with the values before and after it."""

import ast
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from ..analysis.syntax import is_stored, quoted
from ..analysis.tree import Tree, defined_by
from ..analysis.words import listed
from .errors.words import UNKNOWN
from .inputs import Inputs, is_same
from .recording import copied, shown
from .variations import is_plain

MOST_VALUES = 400  # that are calculated again


class Moment(NamedTuple):
    """One run of one statement. Of a loop or an `if`, only the first line."""

    statement: Any
    call: int
    before: dict[str, Any]
    after: dict[str, Any]
    start: int  # the moments of the calls that it makes lie between these two
    end: int
    result: Any = UNKNOWN  # of its call, if that ends here


class Replay:
    """It is empty unless a second run gives the same wrong answer."""

    def __init__(self, inputs: Inputs, tree: Tree) -> None:
        self._inputs, self.tree, self._room = inputs, tree, MOST_VALUES
        self.moments: list[Moment] = []
        recording = inputs.recording
        if not is_same(recording.answer, inputs.evidence.failure.got):
            return
        statement_at = cache(tree.statement_at)
        latest: dict[int, int] = {}  # by call, the place of its last moment
        for position, (line, values, call, function) in enumerate(recording.steps):
            if function.startswith("<"):
                continue
            if call in latest:
                earlier = self.moments[latest[call]]
                if earlier.statement is statement_at(line):
                    continue
                self.moments[latest[call]] = earlier._replace(after=values, end=position)
            latest[call] = len(self.moments)
            self.moments.append(Moment(statement_at(line), call, values, values, position, 0))
        for kind, value, step, position in recording.events:
            if kind == "return" and step.call in latest:
                last = self.moments[latest[step.call]]
                ended = last._replace(after=step.values, end=position, result=value)
                self.moments[latest[step.call]] = ended

    def of(self, statement: ast.AST) -> list[Moment]:
        return [moment for moment in self.moments if moment.statement is statement]

    def in_call(self, call: int) -> list[Moment]:
        return [moment for moment in self.moments if moment.call == call]

    def returns_in(self, moment: Moment) -> list[Moment]:
        """The last moments of the calls that a statement itself makes."""
        found, reached = [], moment.start + 1
        for each in self.moments:
            if reached <= each.start < moment.end:
                reached = each.end
                found += [] if each.result is UNKNOWN else [each]
        return found

    def runs_of(self, loop: ast.For | ast.While) -> list[list[Moment]]:
        """For each time that a loop is started, its moments and those of its body."""
        inside, runs = set(self.tree.within(loop)), list[list[Moment]]()
        running: dict[int, list[Moment]] = {}
        for moment in self.moments:
            if moment.statement not in inside:
                running.pop(moment.call, None)
                continue
            if moment.call not in running:
                runs.append(running.setdefault(moment.call, []))
            running[moment.call].append(moment)
        return runs

    def value(self, moment: Moment, node: ast.AST) -> Any:
        """What an expression gives just before a moment, or UNKNOWN. It runs on copies."""
        if isinstance(node, ast.Name) and node.id in moment.before:
            return moment.before[node.id]
        self._room -= 1
        if self._room < 0:
            return UNKNOWN
        values = copied({name: v for name, v in moment.before.items() if is_plain(v)})
        try:
            return eval(ast.unparse(node), self._inputs.function().__globals__ | values)
        except Exception:
            return UNKNOWN

    def known(self, moment: Moment, node: ast.AST, but: str = "") -> str:
        """Gives " when `n` is 3 (from line 2)", for the values that go into an expression."""
        told = {}
        for part in operands(node):
            if ast.unparse(part) != but and is_plain(value := self.value(moment, part)):
                line = self.calculated_on(moment, part)
                origin = f" (from line {line})" if line else ""
                told[quoted(part)] = f"{quoted(part)} is {shown(value)}{origin}"
        return f" when {listed([*told.values()][:3])}" if told else ""

    def calculated_on(self, moment: Moment, node: ast.AST) -> int | None:
        """The line that last gave a variable a value, unless it only took it from another."""
        for earlier in reversed(self.in_call(moment.call)):
            line = earlier.statement
            if earlier.start < moment.start and ast.unparse(node) in defined_by(self.tree, line):
                if type(line) is ast.Assign and type(line.value) in (ast.Name, ast.Subscript):
                    return None
                return int(line.lineno)
        return None


def operands(node: ast.AST) -> Iterator[ast.expr]:
    """The variables, items and calls that an expression or a statement works with."""
    for part in [node] if isinstance(node, ast.Name) else ast.iter_child_nodes(node):
        if is_stored(part) or part is getattr(node, "func", None) or isinstance(part, ast.stmt):
            continue
        if isinstance(part, ast.Name | ast.Subscript | ast.Call):
            yield part
        elif isinstance(part, ast.expr) and not isinstance(part, ast.Lambda | ast.ListComp):
            yield from operands(part)


def leaves(value: Any) -> list[Any]:
    """The single values in a nested one."""
    if type(value) is dict:
        value = list(value.items())
    if type(value) in (list, tuple, set):
        return [leaf for item in value for leaf in leaves(item)]
    return [value] if is_plain(value) else []
