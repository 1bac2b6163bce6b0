"""Tries a fixed number of the likeliest edits, and settles on the one that explains most."""

import ast
from collections.abc import Callable
from typing import NamedTuple

from ..evidence import Evidence
from ..finding import Finding, Line
from ..lab import Edit
from ..tree import quoted
from .kinds import ADDING, PROOF, VAGUE, WORDS
from .ranking import Candidate, ranked

# Tries are counted, and not timed, so that every machine finds the same repair. They go first to
# the code that the task asks for, and then to what that code relies on.
TRIES = 170, 50
TRIES_TO_DO_BETTER = 50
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
        if found := _first_to_mend(waiting, tries, mends):
            while better := _first_to_mend(_rivals(found, waiting), TRIES_TO_DO_BETTER, mends):
                found = better
            return Repair(_edit(found), _told(found), _exactness(found) == 2)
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
    """A line that is added or replaced whole can cover up a smaller fault, in it or beside it."""
    tree, exactness = found.site.tree, _exactness(found)
    statement = tree.statement_of(found.change.node)
    near = [each for each in waiting if each.site is found.site and _exactness(each) > exactness]
    if exactness:
        return [each for each in near if tree.statement_of(each.change.node) is statement][:15]
    return near


def _edit(candidate: Candidate) -> Edit:
    change, site = candidate
    return Edit(site.tree.source, change.start, change.end, change.text)


def _told(candidate: Candidate) -> Finding:
    change, site = candidate
    words = WORDS[change.kind].format(code=quoted(change.node), topic=change.topic)
    if change.topic and "{topic}" not in WORDS[change.kind] and change.kind in VAGUE:
        words += f" It makes no use of {change.topic}."
    if isinstance(change.node, ast.Pass | ast.Continue):
        words = words.replace("just after this line", "here")
    return Finding(f"{words} {PROOF}", site.tree.line(change.node), name=change.kind)
