"""Tells a repair that mends a fault from one that only switches the faulty code off."""

import ast
import re
import textwrap
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from ...analysis import syntax
from ...analysis.syntax import called, is_idle, last_name, target_of
from ...analysis.tree import Tree, tree_of
from ...submission.model import Source
from ..evidence import Evidence
from ..lab import Edit
from ..lint import lint
from ..watching import never_run
from .counterpart import Counterpart
from .kinds import ARITHMETIC, COMPARING, DOUBLING, MOVING, REMOVING
from .ranking import Candidate
from .site import Site

MOST_PIECES = 40
LEAST_NODES = 5  # anything smaller, such as `a.b`, is in the reference by chance
SWITCHED_OFF = {
    "line-never-runs",
    "return-inside-a-loop",
    "assigned-to-itself",
    "always-the-same-answer",
}


def switches_code_off(candidate: Candidate) -> bool:
    """Whether it leaves lines that never run, a loop that never repeats, or a value never used."""
    change, site = candidate
    if site.function is None or change.kind in REMOVING:
        return False
    tree = Tree(replace(site.tree.source, text=candidate.edit.applied(), compiled=None))
    name = site.tree.name_of(site.function)
    edited = [node for node in tree.find(ast.FunctionDef) if tree.name_of(node) == name]

    def waste(tree: Tree, function: ast.FunctionDef) -> Counter[str]:
        found = [f.name for f in lint(site.program, tree, function) if f.name in SWITCHED_OFF]
        empty = [node for node in tree.find(ast.If, function) if all(map(is_idle, node.body))]
        return Counter([*found, *_never_used(tree, function), *("empty branch" for _ in empty)])

    return bool(edited and waste(tree, edited[-1]) - waste(site.tree, site.function))


def is_an_accident(candidate: Candidate, evidence: Evidence) -> bool:
    """Whether it helps only by changing code that is right, or by going round the faulty code."""
    if _avoids_the_fault(candidate, evidence) or _changes_a_right_constant(candidate, evidence):
        return True
    if _spoils_a_right_line(candidate, evidence) or spoils_a_later_task(candidate, evidence):
        return True
    return _strands_a_line(candidate, evidence)


def spoils_a_later_task(candidate: Candidate, evidence: Evidence) -> bool:
    """Whether it changes a constructor to make up for one method, and so breaks another."""
    function, lab = candidate.site.function, evidence.lab
    if not function or function.name != "__init__" or candidate.change.kind != "term-is-missing":
        return False
    tasks = [task.id for task in evidence.stage.tasks]
    later = tasks[tasks.index(evidence.check.task) + 1 :][:1]
    passed = (check for task in later for check in lab.cases(task) if check not in lab.failed(task))
    return any(lab.run_with(candidate.edit, check)[0] for check in passed)


def _spoils_a_right_line(candidate: Candidate, evidence: Evidence) -> bool:
    """Whether it takes out what the reference has here too, or hides a step in a right line."""
    change, site = candidate
    reference = evidence.reference.get(site.tree.source.module)
    if not reference or change.kind not in ("line-too-many", "wrong-function", "wrong-attribute"):
        return False
    counterpart = Counterpart(site, tree_of(reference))
    if change.kind == "wrong-attribute":
        name = last_name(change.node)
        is_used = name in map(last_name, counterpart.find(ast.Attribute))
        return evidence.is_about_text and is_used and "._" in change.text
    statement = site.tree.statement_of(change.node)
    is_a_step = isinstance(statement, ast.Expr)
    if not is_a_step and change.text.removeprefix("self.") in site.own.methods:
        if change.text.removeprefix("self.") in map(called, counterpart.find(ast.Expr)):
            return True
    name = syntax.own_attribute(change.node) or (called(statement) if is_a_step else "")
    is_the_only = [*map(called, site.find(ast.Call))].count(name) == 1
    is_owed = name in site.own.methods and name in map(called, counterpart.find(ast.Call))
    return is_owed and is_the_only and bool(counterpart.twin) and not counterpart.own_helpers


def _avoids_the_fault(candidate: Candidate, evidence: Evidence) -> bool:
    """Whether it only keeps the check from an endless loop, or from an end with no `return`."""
    change = candidate.change
    if evidence.failure.timed_out:
        return change.kind == "wrong-moment" and isinstance(change.node, ast.While)
    if not evidence.is_wrong_value or evidence.failure.got is not None:
        return False
    for tree, function in evidence.functions:
        last = evidence.last_to_run(tree, function)
        if last is function.body[-1] and isinstance(last, ast.If) and not last.orelse:
            if syntax.returns_a_value(function):
                return change.kind in (*ARITHMETIC, *COMPARING)
    return False


def _changes_a_right_constant(candidate: Candidate, evidence: Evidence) -> bool:
    change, site = candidate
    reference = evidence.reference.get(site.tree.source.module)
    if not reference or not isinstance(site.node, ast.Assign):
        return False
    return ast.dump(site.node) in map(ast.dump, tree_of(reference).root.body)


def _strands_a_line(candidate: Candidate, evidence: Evidence) -> bool:
    """Whether a line that ran, and that does some work, is then reached by no check."""
    change, site = candidate
    tree, text = site.tree, site.tree.source.text
    if not site.function or not site.find(ast.If) or change.kind in (*REMOVING, *MOVING):
        return False
    shift = change.text.count("\n") - text.count("\n", change.start, change.end)
    ran = {
        number for filename, number in evidence.failure.lines if filename == tree.source.filename
    }
    lines = set()
    for node in site.find(ast.Assign, ast.AugAssign, ast.Expr, ast.Return):
        start, end = tree.span(node)
        # A last resort, such as `return 0` after a search, may rightly never be reached.
        is_a_last_resort = node.value is None or isinstance(node.value, ast.Constant)
        is_a_last_resort |= isinstance(node, ast.Expr) and not site.tree.find(ast.Attribute, node)
        if node.lineno in ran and not is_a_last_resort and not site.interface.is_output(node):
            if end <= change.start or change.end <= start:
                lines.add(node.lineno + shift * (change.end <= start))
    return bool(lines and never_run(evidence, candidate.edit, lines))


def is_as_the_reference(candidate: Candidate, evidence: Evidence) -> bool:
    """Whether it makes a line, or a good part of one, the reference's in all but its variables."""
    change, site = candidate
    tree, reference = site.tree, evidence.reference.get(site.tree.source.module)
    if not reference or not site.function or change.kind in MOVING:
        return False
    theirs, text = _shapes(site, reference), tree.source.text
    if change.kind == "step-is-missing":
        return _parsed_shape(textwrap.dedent(change.text).strip()) in theirs
    for node in (change.node, *tree.ancestors(change.node)):
        if isinstance(node, ast.stmt) and hasattr(node, "body"):
            break
        is_a_term = isinstance(tree.parent.get(node), ast.BinOp | ast.Compare)
        if isinstance(node, ast.expr | ast.stmt) and not is_a_term:
            start, end = tree.span(node)
            code = text[start : change.start] + change.text + text[change.end : end]
            if start <= change.start and change.end <= end and _parsed_shape(code) in theirs:
                return _shape(node) not in theirs
    return False


def takes_the_references_word(candidate: Candidate, evidence: Evidence) -> bool:
    """Whether a name or a number that the reference lacks here gives way to one that it has."""
    change, site = candidate
    reference = evidence.reference.get(site.tree.source.module)
    if not reference or change.kind not in ("wrong-function", "wrong-number"):
        return False
    old = site.tree.source.text[change.start : change.end]
    before, after = (set(re.findall(r"\w+", text)) for text in (old, change.text))
    theirs = Counterpart(site, tree_of(reference)).features
    return bool(after - before) and after - before <= theirs and not (before - after) & theirs


@lru_cache(maxsize=16)
def _shapes(site: Site, reference: Source) -> set[str]:
    nodes = Counterpart(site, tree_of(reference)).find(ast.expr, ast.stmt)
    return {_shape(node) for node in nodes if len(list(ast.walk(node))) >= LEAST_NODES}


def _parsed_shape(code: str) -> str:
    parse = syntax.parse.__wrapped__  # so many pieces would push the files out of its cache
    return "".join(map(_shape, parse(code).body[:1]))


def _shape(node: ast.AST) -> str:
    """Without the names that were the student's to choose."""
    code = node.value if isinstance(node, ast.Expr) else node
    text = re.sub(r"attr='_\w+'", "attr=''", ast.dump(code))
    return re.sub(r"(?<!func=)Name\(id='(?!self')[a-z_]\w*'", "Name(id=''", text)


def does_it_all(candidate: Candidate, mends: Callable[[Edit], bool]) -> bool:
    """Whether it would do just as well without the call or the test that it changes."""
    change, site = candidate
    statement = site.tree.statement_of(change.node)
    if change.kind in ("wrong-function", "wrong-statement") and isinstance(statement, ast.Expr):
        return mends(Edit(site.tree.source, *site.tree.span(statement), "pass"))
    if change.kind == "and-or" and " or " in change.text and isinstance(statement, ast.If):
        return mends(candidate.edit._replace(text="True"))
    if change.kind != "test-is-incomplete":
        return False
    rest = change.text.removeprefix(site.text(change.node))
    return mends(candidate.edit._replace(text=f"{rest.startswith(' and')}{rest}"))


def doubled(candidate: Candidate, mends: Callable[[Edit], bool]) -> ast.AST | None:
    """A test or a step of the student's that is no longer needed, once the reference's is in.

    The repair has then done that one's job a second time, and the fault is in the first.
    """
    change, site = candidate
    tree, text = site.tree, site.tree.source.text
    old = text[change.start : change.end]
    before, after = (set(re.findall(r"\w+", each)) for each in (old, change.text))
    # If some of the student's own words have to go as well, that line may be the faulty one.
    if change.kind not in DOUBLING or not before <= after:
        return None
    topics = (after - before) & {*site.variables, *site.own.data}
    if change.kind == "no-floor":
        topics = {last_name(target_of(tree.statement_of(change.node)))} - {""}
    tests = [node.test for node in site.find(ast.If, ast.IfExp)]
    tests += [part for node in site.find(ast.BoolOp) for part in node.values]
    tests += [n.value for n in site.find(ast.Return, ast.Assign) if type(n.value) is ast.Compare]
    pieces: list[tuple[ast.AST, str]] = [
        (test, value) for test in tests for value in ("False", "True")
    ]
    pieces += [(n, "pass") for n in site.find(ast.Assign) if type(target_of(n)) is ast.Attribute]
    if not site.function:
        return None
    for node, idle in pieces[:MOST_PIECES]:
        start, end = tree.span(node)
        if not topics & set(map(last_name, tree.within(node))):
            continue
        if end <= change.start:
            both = start, change.end, idle + text[end : change.start] + change.text
        elif change.end <= start:
            both = change.start, end, change.text + text[change.end : start] + idle
        else:
            continue
        if mends(Edit(tree.source, *both)):
            return node
    return None


def _never_used(tree: Tree, function: ast.FunctionDef) -> list[str]:
    """The variables that are given a value which no later line reads."""
    reads, names = tree.names(function, stored=False), []
    for node in tree.find(ast.Assign, function):
        target = target_of(node)
        loop = tree.around(node, ast.While) or tree.around(node, ast.For)
        since = loop.lineno if loop else (node.end_lineno or 0) + 1
        if isinstance(target, ast.Name):
            if not any(read.id == target.id and read.lineno >= since for read in reads):
                names.append(last_name(target))
    used = {read.id for read in reads}
    for each in tree.within(function):
        if isinstance(each, ast.For | ast.comprehension):
            names += [n.id for n in tree.names(each.target, stored=True) if n.id not in used]
    return names
