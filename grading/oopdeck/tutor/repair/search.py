"""Tries a fixed number of the likeliest edits, and settles on the one that explains most."""

import ast
import re
from collections.abc import Callable
from typing import NamedTuple

from ...submission import syntax
from ..evidence import Evidence
from ..finding import Finding, Line
from ..lab import Edit
from ..relations import wanted_in_text
from ..tree import called, quoted
from .kinds import ADDING, MOVING, PROOF, VAGUE, WORDS
from .ranking import Candidate, ranked

# Tries are counted, and not timed, so that every machine finds the same repair. They go first to
# the code that the task asks for, and then to what that code relies on.
TRIES = 170, 50
TRIES_TO_DO_BETTER = 40
LONG_CHECK = 10  # how many times fewer tries a long check gets
RELOAD = 3  # what an edit outside a function's body costs, in tries


class Repair(NamedTuple):
    edit: Edit
    finding: Finding
    is_exact: bool  # a word or a sign, which leaves no doubt about what was wrong


def search(evidence: Evidence, hints: list[Line], mends: Callable[[Edit], bool]) -> Repair | None:
    """`hints` are lines that the earlier layers suspect."""
    first = [s for s in evidence.suspects if s.is_the_tasks or any(map(s.holds, hints))]
    waves = first, [s for s in evidence.suspects if s not in first]
    for suspects, tries in zip(waves, TRIES, strict=True):
        waiting = ranked(evidence, suspects, hints)
        if evidence.check.seconds:  # it has asked for more time than a check usually takes
            tries, waiting = tries // LONG_CHECK, waiting[: tries // LONG_CHECK]
        if found := _first_to_mend(waiting, tries, mends):
            found = _first_to_mend(_rivals(found, waiting), TRIES_TO_DO_BETTER, mends) or found
            return Repair(_edit(found), _told(found, evidence), _exactness(found) == 2)
    return None


def _first_to_mend(
    candidates: list[Candidate], tries: int, mends: Callable[[Edit], bool]
) -> Candidate | None:
    """Those that were tried are taken out of the list."""
    while candidates and tries > 0:
        change, site = candidate = candidates.pop(0)
        is_in_a_body = site.function and change.start >= site.lines(site.function.body[0])[0]
        tries -= 1 if is_in_a_body else RELOAD
        if mends(_edit(candidate)):
            return candidate
    return None


def _exactness(candidate: Candidate) -> int:
    kind = candidate.change.kind
    return 0 if kind in ADDING else 1 if kind in VAGUE else 2


def _rivals(found: Candidate, waiting: list[Candidate]) -> list[Candidate]:
    """The edits that would explain the fault better than this one, if they mended it too."""
    tree, exactness, node = found.site.tree, _exactness(found), found.change.node
    statement = tree.statement_of(node)
    near = [each for each in waiting if each.site is found.site]
    beside = [each for each in near if tree.statement_of(each.change.node) is statement]
    if exactness == 2 and found.change.kind not in (*MOVING, "test-too-many"):
        # It may only have made a needless step do nothing.
        removals = (
            each for each in beside if each.change.kind in ("line-too-many", "test-too-many")
        )
        return [each for each in removals if node in tree.within(each.change.node)][::-1]
    # A line that is added, or replaced whole, can cover up a smaller fault in it or beside it.
    if found.change.kind == "text-leaves-out":
        return [each for each in waiting if _exactness(each) == 2]
    finer = [each for each in (beside if exactness else near) if _exactness(each) > exactness]
    return finer[:15] if exactness else finer


def _edit(candidate: Candidate) -> Edit:
    change, site = candidate
    return Edit(site.tree.source, change.start, change.end, change.text)


def _differing(node: ast.AST, replacement: str) -> ast.AST:
    """The smallest part of the student's code that a replacement changes."""
    body = syntax.parse(replacement).body
    other: ast.AST | None = body[0] if body else None
    if isinstance(other, ast.Expr) and isinstance(node, ast.expr):
        other = other.value
    while other is not None and type(node) is type(other):
        mine, theirs = (list(ast.iter_child_nodes(each)) for each in (node, other))
        pairs = [(a, b) for a, b in zip(mine, theirs, strict=False) if ast.dump(a) != ast.dump(b)]
        if len(mine) != len(theirs) or len(pairs) != 1 or not isinstance(pairs[0][0], ast.expr):
            break
        node, other = pairs[0]
    return node


def _told(candidate: Candidate, evidence: Evidence) -> Finding:
    change, site = candidate
    wanted = wanted_in_text(evidence.failure.expected)
    is_reworded = change.kind in VAGUE and re.match(r"""\(?(return )?f?["']""", change.text)
    if wanted and (change.kind == "text-leaves-out" or is_reworded):
        change = change._replace(kind="text-leaves-out", topic=wanted)
    code = _differing(change.node, change.text) if change.kind in VAGUE else change.node
    kind = change.kind
    if kind in VAGUE and isinstance(code, ast.expr):
        kind = "wrong-value" if kind == "wrong-statement" else kind
        if re.search(rf"\b(int|str|list|tuple)\({re.escape(site.tree.text(code))}\)", change.text):
            kind = "wrong-kind-of-value"
        elif isinstance(code, ast.Call) and isinstance(site.tree.parent[code], ast.Expr):
            if f"{called(code)}(" not in change.text:
                kind, code = "wrong-function", code.func
    words = WORDS[kind].format(code=quoted(code), topic=change.topic)
    if change.topic and change.kind in VAGUE:
        words += f" It makes no use of {change.topic}."
    elif change.topic and change.kind == "argument-is-missing":
        words += f" So {change.topic.lstrip('_')} is never passed on."
    if isinstance(change.node, ast.Pass | ast.Continue):
        words = words.replace("just after this line", "here")
    return Finding(f"{words} {PROOF}", site.tree.line(change.node), name=kind)
