"""Tells a repair that mends a fault from one that only switches the faulty code off."""

import ast
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from ...analysis.syntax import is_idle, last_name, target_of
from ...analysis.tree import Tree
from ..lab import Edit
from ..lint import lint
from .kinds import DOUBLING, REMOVING
from .ranking import Candidate

MOST_PIECES = 40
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


def does_it_all(candidate: Candidate, mends: Callable[[Edit], bool]) -> bool:
    """Whether a test that is added to the student's would do just as well without it."""
    change, site = candidate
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
