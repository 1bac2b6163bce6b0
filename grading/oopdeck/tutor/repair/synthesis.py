"""Finds a new expression for one place in a plain function, where no listed edit mends it.

The place is compiled once, as a call of a hook, so thousands of expressions can be tried there.
"""

import ast
import re
import sys
from collections.abc import Iterator
from functools import partial
from types import CodeType
from typing import Any, NamedTuple

from ...analysis.syntax import called, is_stored, quoted, target_of
from ...analysis.words import listed
from ..finding import THIS_CHECK, Finding
from ..inputs import Inputs, Row, is_same
from ..recording import FAILED, answer_of, copied, shown
from ..replay import operands
from ..variations import is_plain, is_small
from .masking import switches_code_off
from .pruning import is_pointless
from .ranking import Candidate
from .search import PROOFS
from .site import Change, Site
from .terms import NUMBERS, ROWS, Term, Variables, evaluated, has_effects, terms, tests
from .trials import Effect, Trials

HOOK = "__hole__"
MOST_HOLES = 40
MOST_WORK = 60_000  # calls of the hook. They are counted, so every machine finds the same
WORK_OF_A_RUN, WORK_OF_A_RUNAWAY = 4, 10_000
MOST_SEEN, SEEN_IN_ONE_RUN = 30, 6
MOST_CALLS = 300  # of the hook in one run, which ends a loop that the expression has made endless
GREATEST = 10**6  # of a size, which ends a value that doubles on each pass
LEAST_MENDED = 8  # inputs. With fewer, one of so many expressions would fit by accident
VALUES = ast.Name, ast.Constant, ast.List, ast.Subscript, ast.Call, ast.BinOp
COUNTING = "range", "enumerate"
JOINING = ast.Return, ast.Assign, ast.AugAssign, ast.BinOp
SIMPLE = ast.Assign, ast.AugAssign, ast.Expr, ast.Return, ast.Break, ast.Continue


class Hole(NamedTuple):
    """`change.text` has `{}` where the expression goes. With `old` there, nothing changes."""

    change: Change
    site: Site
    old: str

    def filled(self, text: str) -> Candidate:
        before, _, after = self.change.text.partition("{}")
        return Candidate(self.change._replace(text=f"{before}({text}){after}"), self.site)


class Filling(NamedTuple):
    text: str
    kind: str = ""
    advice: str = ""
    parts: tuple[str, ...] = ()  # the terms that it brings in


def holes_in(site: Site, inputs: Inputs) -> Iterator[Hole]:
    """Values first, since a new test or a new line can cover up a wrong value."""
    tree = site.tree
    ran = [n for n in tree.within(site.node)[1:] if hasattr(n, "lineno")]
    ran = [n for n in ran if inputs.evidence.has_run(tree, tree.statement_of(n))]
    conditions = [n.test for n in ran if isinstance(n, ast.If | ast.While | ast.IfExp)]
    conditions += [test for n in site.find(ast.comprehension) for test in n.ifs]
    conditions += [n.value for n in ran if _is_a_test(getattr(n, "value", None))]  # type: ignore[attr-defined]
    for node in ran:
        outer = tree.parent[node]
        if not isinstance(node, VALUES):
            continue
        is_a_value = not is_stored(node) and getattr(outer, "func", None) is not node
        is_a_value &= not isinstance(outer, ast.Expr | ast.Attribute | ast.arguments)
        if is_a_value and not tree.around(node, ast.JoinedStr) and not has_effects(site, node):
            yield Hole(site.swap("wrong-value", 1, node, "{}"), site, f"({ast.unparse(node)})")
    for test in conditions:
        if not has_effects(site, test):
            yield Hole(site.swap("wrong-condition", 1, test, "{}"), site, f"({ast.unparse(test)})")
    lines = [n for n in ran if isinstance(n, SIMPLE) and tree.loop_around(n)]
    for line in lines:
        text = f"if {{}}: {tree.text(line)}"
        yield Hole(site.swap("test-is-missing", 1, line, text), site, "True")
    ends = [n for n in ran if isinstance(n, (*SIMPLE[:3], ast.If)) and tree.loop_around(n)]
    for last in (n for n in ends if n is tree.block_of(n)[-1] and tree.text(n)[:4] != "elif"):
        loop = tree.loop_around(last)
        starts = (target_of(n) for n in site.find(ast.Assign) if loop and n.lineno < loop.lineno)
        for name in dict.fromkeys(each.id for each in starts if isinstance(each, ast.Name)):
            yield Hole(site.insert(1, last, f"{name} = {{}}", name), site, name)


def _is_a_test(node: Any) -> bool:
    return isinstance(node, ast.Compare | ast.BoolOp)


def _fillings(hole: Hole, among: list[Term], old: Term) -> Iterator[Filling]:
    kind, node, tree = hole.change.kind, hole.change.node, hole.site.tree
    alike = (Filling(term.text, parts=(term.text,)) for term in among if term.kind is old.kind)
    if kind in ("test-is-missing", "wrong-condition"):
        # A test of a position, or of a piece of a list, can steer a wrong loop to any answer.
        loops = (loop for loop in hole.site.find(ast.For) if called(loop.iter) in COUNTING)
        counters = {tree.text(loop.target).partition(",")[0].strip("( ") for loop in loops}
        among = [term for term in among if term.text not in counters and ":" not in term.text]
        starts = [""] if kind == "test-is-missing" else [f"{hole.old} and ", f"{hole.old} or "]
        for test, parts in tests(among):
            yield from (Filling(start + test, parts=parts) for start in starts)
    elif kind == "step-is-missing":
        yield from alike
    else:
        steps = list(_one_more_step(hole, among, old))
        yield from (each for each in steps if each.kind != "term-is-missing")
        # Another answer in the place of one that lines have built would go round those lines.
        is_built = isinstance(node, ast.Name) and isinstance(tree.parent[node], ast.Return)
        if not is_built and len(tree.within(node)) < 7:
            yield from alike
        yield from (each for each in steps if each.kind == "term-is-missing")


def _one_more_step(hole: Hole, among: list[Term], old: Term) -> Iterator[Filling]:
    node = hole.change.node
    if old.kind is bool:
        yield Filling(f"not {hole.old}", "test-is-inverted", "The opposite test is needed.")
    elif old.kind is not list and isinstance(hole.site.tree.parent[node], JOINING):
        advice = "A list is needed, with that value as its one item."
        yield Filling(f"[{hole.old}]", "wrong-kind-of-value", advice)
    if isinstance(node, ast.Constant):
        return
    for term in among:
        if hole.old == "([])":
            yield Filling(f"[{term.text}]", parts=(term.text,))
        name = quoted(ast.parse(term.text))
        if term.kind in ROWS and old.kind is int and term.text.isidentifier():
            advice = f"It is a position, and this line needs the item of {name} at that position."
            yield Filling(f"{term.text}[{hole.old}]", "position-for-item", advice)
            if term.kind is str:
                yield Filling(f"int({term.text}[{hole.old}])", "position-for-item", advice)
        elif term.kind is dict and term.text.isidentifier():
            advice = f"It is a key, and this line needs its value in {name}."
            yield Filling(f"{term.text}[{hole.old}]", "position-for-item", advice)
        elif {term.kind, old.kind} <= NUMBERS and not re.fullmatch(r"\((?!1\))[\d.]+\)", term.text):
            is_one = term.text == "(1)"  # any other fixed number would only move a limit
            kind = "off-by-one" if is_one else "term-is-missing"
            for sign in ("+", "-") if is_one else ("+", "-", "*"):
                advice = "" if is_one else f"The calculation leaves out {name}."
                yield Filling(f"{hole.old} {sign} {term.text}", kind, advice, (term.text,))
    for place in (0, 1, -1, 2) if old.kind in ROWS and not called(node) else ():
        advice = "It has several parts, and this line needs only one of them."
        yield Filling(f"{hole.old}[{place}]", "whole-for-part", advice)


def synthesised(inputs: Inputs) -> Finding | None:
    """The function must then be right on every input."""
    if not inputs.is_the_answer_at_fault:
        return None
    evidence, lab = inputs.evidence, inputs.lab
    own = (s for s in evidence.suspects if s.is_the_tasks and not inputs.has_passed(s.node))
    sites = [Site(s.tree, s.node, evidence.program) for s in own if type(s.node) is ast.FunctionDef]
    holes = [hole for site in sites for hole in holes_in(site, inputs)][-MOST_HOLES:]
    # A step more at the end can make up for a fault anywhere.
    holes.sort(key=lambda h: type(h.site.tree.statement_of(h.change.node)) is ast.Return)
    search = Search(inputs)
    for hole in holes if search.has_enough_inputs else []:
        # The lambda makes every variable visible inside a comprehension too.
        probe = hole.filled(f"{HOOK}(lambda: ({', '.join(hole.site.variables)}))")
        with lab.edited(probe.edit):
            found = lab.attempt(partial(search.fill, hole))
        if found and not switches_code_off(found[0]) and not _is_a_trick(found, inputs):
            effect = Trials(lab, evidence).effect_of(found[0].edit)
            if effect is not Effect.FURTHER:  # or else the check has inputs that these lack
                return found[1]._replace(text=f"{found[1].text} {PROOFS[effect]}")
    return None


def _is_a_trick(found: tuple[Candidate, Finding], inputs: Inputs) -> bool:
    (change, site), finding = found
    if finding.name == "test-is-missing" and type(inputs.rows[0].right) is bool:
        return True  # with only two answers, some test can steer most plans to the right one
    if inputs.settles_a_test(found[0].edit):
        return True
    return is_pointless(Candidate(change._replace(kind=finding.name), site), inputs)


def _is_aside(inputs: Inputs, row: Row) -> bool:
    """Whether it may be wrong because of another fault."""
    return is_small(row.arguments) or row.own is FAILED or inputs.is_apart(row)


class Search:
    def __init__(self, inputs: Inputs) -> None:
        self._inputs, rows = inputs, inputs.many_rows
        needed = [r for r in rows if r is rows[0] or not (r.is_wrong and _is_aside(inputs, r))]
        self._rows = sorted(needed, key=lambda row: (row is not rows[0], not row.is_wrong))
        wrong = [row.right for row in needed if row.is_wrong]
        lists = {repr(each) for each in wrong if type(each) in ROWS}  # seldom right by chance
        self.has_enough_inputs = len(wrong) + len(lists) >= LEAST_MENDED
        self._work = 0
        self._code: CodeType | None = None
        self._seen: list[tuple[Variables, Any]] = []

    def fill(self, hole: Hole) -> tuple[Candidate, Finding] | None:
        if self._work > MOST_WORK:
            return None
        self._work += WORK_OF_A_RUNAWAY  # and taken off again, unless the engine ends this run
        found = self._fill(hole)
        self._work -= WORK_OF_A_RUNAWAY
        return found

    def _fill(self, hole: Hole) -> tuple[Candidate, Finding] | None:
        self._function = self._inputs.function()
        module = self._function.__globals__
        module[HOOK] = self._hook
        seen: list[tuple[Variables, Any]] = []
        for row in self._inputs.rows[: MOST_SEEN // 2]:
            times = self._watched(hole.old, row)
            seen += times[:: len(times) // SEEN_IN_ONE_RUN + 1] if len(seen) < MOST_SEEN else []
        variables = [each for each, _ in seen]
        if not seen:
            return None
        old = evaluated(hole.old, variables, module)
        for filling in _fillings(hole, terms(hole.site, variables, module), old):
            if self._work > MOST_WORK + WORK_OF_A_RUNAWAY:
                break
            self._code = compile(filling.text, "<hole>", "eval")
            if all(is_same(self._answer(row), row.right) for row in self._rows):
                times = self._watched(filling.text, self._rows[0])
                finding = _told(hole, filling, times, module)
                return finding and (hole.filled(filling.text), finding)
        return None

    def _answer(self, row: Row, is_watched: bool = False) -> Any:
        self._calls, self._is_watched = 0, is_watched
        answer = answer_of(self._function, row.arguments)
        self._work += WORK_OF_A_RUN + self._calls
        return answer

    def _watched(self, text: str, row: Row) -> list[tuple[Variables, Any]]:
        """The variables at the hole, and what the expression gave, each time."""
        self._code, self._seen = compile(text, "<hole>", "eval"), []
        self._answer(row, is_watched=True)
        return self._seen

    def _hook(self, _: object) -> Any:
        assert self._code
        frame = sys._getframe(1)
        self._calls += 1
        variables = dict(frame.f_locals)
        if self._is_watched:
            plain = {n: v for n, v in variables.items() if re.match("[A-Za-z]", n) and is_plain(v)}
            self._seen.append((copied(plain), None))
        value = eval(self._code, frame.f_globals | variables)
        if self._is_watched and is_plain(value):
            self._seen[-1] = self._seen[-1][0], copied(value)
        size = abs(value) if type(value) is int else len(value) if type(value) in ROWS else 0
        if self._calls > MOST_CALLS or size > GREATEST:
            raise OverflowError
        return value


def _told(
    hole: Hole, filling: Filling, times: list[tuple[Variables, Any]], module: Variables
) -> Finding | None:
    """By the first time that the new expression differs from the old one."""
    change, site, _ = hole
    as_told: Any = bool if change.kind in ("wrong-condition", "test-is-missing") else shown
    before = evaluated(hole.old, [variables for variables, _ in times], module).values
    pairs = zip(times, before, strict=True)
    first = next(((*new, old) for new, old in pairs if as_told(new[1]) != as_told(old)), None)
    if first is None:
        return None
    variables, new, old = first
    own = list(operands(ast.parse(hole.old, mode="eval").body))
    added = [ast.parse(part, mode="eval").body for part in filling.parts]
    added = [part for part in added if type(part) is not ast.Constant]
    known = {
        quoted(part): evaluated(ast.unparse(part), [variables], module).values[0]
        for part in own + added
    }
    values = [f"{name} is {shown(value)}" for name, value in known.items() if is_plain(value)]
    if change.kind in ("step-is-missing", "wrong-value"):
        values = [each for each in values if not each.startswith(quoted(ast.parse(hole.old)))]
    when = f"When {listed(values[:4])}," if values else THIS_CHECK
    if change.kind == "test-is-missing":
        text = f"This line should run only in some cases. {when} it runs, and it should not."
    elif change.kind == "step-is-missing":
        text = f"A step is missing {change.place}. {when} `{change.topic}` stays {shown(old)}, "
        text += f"and it should become {shown(new)}."
    elif change.kind == "wrong-condition":
        text = f"{quoted(change.node)} is not the right condition. {when} it is "
        text += f"{str(bool(old)).lower()}, and it should be {str(bool(new)).lower()}."
    elif isinstance(change.node, ast.Constant | ast.List):
        text = f"{quoted(change.node)} is not the right value here. {when} it should be "
        text += f"{shown(new)}. {filling.advice}".rstrip()
    else:
        text = f"{quoted(change.node)} is not the right value here. {when} it "
        text += f"gives {shown(old)}" if is_plain(old) else "fails"
        text += f", and it should give {shown(new)}. {filling.advice}".rstrip()
    lacking = [quoted(part) for part in added if ast.unparse(part) not in hole.old]
    built = {quoted(n.target) for n in site.find(ast.AugAssign)}  # such a test is seldom meant
    lacking = [name for name in lacking if name not in built]
    if lacking and not filling.advice and change.kind.startswith("wrong"):
        text += f" It should depend on {lacking[0]}."
    return Finding(text, site.tree.line(change.node), name=filling.kind or change.kind)
