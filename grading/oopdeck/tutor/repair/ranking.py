"""Gathers the possible edits, and puts the likeliest first."""

import ast
import re
from collections import Counter
from collections.abc import Callable, Set
from itertools import pairwise
from typing import Any, NamedTuple

from ...analysis.syntax import called
from ...analysis.tree import Line, tree_of
from ..evidence import Evidence, Suspect
from ..lab import Edit
from . import additions, expressions, name_edits, statements
from .counterpart import Counterpart
from .grafts import grafts
from .kinds import ADDING, LOOSE_IN_TEXT, MOVING, RETURNING
from .likeness import features
from .site import Change, Changes, Site

EDITS: list[dict[Any, Any]] = [expressions.EDITS, name_edits.EDITS, statements.EDITS]
MOST_WEIGHED = 450
CONTEXT = 16  # characters on each side of an edit
REPEAT = 0.85  # each further edit of one kind to one statement is that much less likely


class Candidate(NamedTuple):
    change: Change
    site: Site

    @property
    def is_towards_the_reference(self) -> bool:
        return self.change.promise > 1.5

    @property
    def line(self) -> Line:
        return self.site.tree.line(self.change.node)

    @property
    def edit(self) -> Edit:
        return Edit(self.site.tree.source, self.change.start, self.change.end, self.change.text)


class _Guess(NamedTuple):
    odds: float
    candidate: Candidate
    counterpart: Counterpart | None  # if the edit is still to be compared with the reference


def ranked(
    evidence: Evidence,
    suspects: list[Suspect],
    hints: list[Line],
    only: Set[ast.AST] = frozenset(),
    more: Callable[[Site], Changes] | None = None,
) -> list[Candidate]:
    """With `only`, the edits to those statements. `more` gives edits beside the usual ones."""
    guesses = [
        guess
        for suspect in suspects
        for guess in _guesses(evidence, suspect, hints, more)
        if not only or suspect.tree.statement_of(guess.candidate.change.node) in only
    ]
    guesses.sort(key=lambda guess: -guess.odds)
    if not more:
        guesses[MOST_WEIGHED:] = [g for g in guesses[MOST_WEIGHED:] if is_removal(g.candidate)]
    weighed = []
    for odds, (change, site), counterpart in guesses:
        promise = _promise(Candidate(change, site), counterpart)
        weighed.append((odds * promise, Candidate(change._replace(promise=promise), site)))
    seen: Counter[object] = Counter()
    spread: dict[object, tuple[float, Candidate]] = {}
    for odds, (change, site) in sorted(weighed, key=lambda each: -each[0]):
        group = change.kind, site.tree.statement_of(change.node)
        edit = site.tree, change.start, change.end, change.text
        spread.setdefault(edit, (odds * REPEAT ** seen[group], Candidate(change, site)))
        seen[group] += 1
    return [candidate for _, candidate in sorted(spread.values(), key=lambda each: -each[0])]


def is_removal(candidate: Candidate) -> bool:
    return candidate.change.kind == "line-too-many"


def _guesses(
    evidence: Evidence, suspect: Suspect, hints: list[Line], more: Callable[[Site], Changes] | None
) -> list[_Guess]:
    site = Site(suspect.tree, suspect.node, evidence.program)
    reference = evidence.reference.get(site.tree.source.module)
    counterpart = Counterpart(site, tree_of(reference)) if reference else None
    may_return = counterpart.may_return if counterpart and counterpart.twin else site.is_result_used
    changes = [(change, counterpart) for change in own_changes(site, evidence)]
    if more:  # and no grafts, since with two of them any function can be written afresh
        changes += [(change, counterpart) for change in more(site)]
    elif counterpart:
        changes += [(change, None) for change in grafts(site, counterpart)]
    text, weights, guesses = site.tree.source.text, {}, []
    itself = re.compile(rf"\bself\.{site.function.name}\b") if site.function else None
    pairs = evidence.differences
    swapped = {str(got) for got, expected in pairs if (expected, got) in pairs}
    for change, judge in changes:
        old = text[change.start : change.end]
        is_idle = change.text in (old, f"({old})")
        if is_idle or (change.kind in RETURNING and not may_return):
            continue
        if itself and itself.search(change.text) and not itself.search(old):
            continue  # it would call itself for ever, which a bare `except` makes slow to stop
        if not _fits_the_failure(change, evidence):
            continue
        if change.kind == "text-leaves-out" and not isinstance(evidence.failure.expected, str):
            continue
        if (
            evidence.is_about_numbers
            and change.kind in ADDING
            and site.interface.writes_in(change.text)
        ):
            continue
        statement = site.tree.statement_of(change.node)
        if change.kind in LOOSE_IN_TEXT and evidence.makes_text(site.tree.text(statement)):
            if not isinstance(statement, ast.If | ast.While | ast.For) and evidence.is_about_text:
                continue
        if statement not in weights:
            weights[statement] = suspect.weight * evidence.weight_of(site.tree, statement, hints)
            # Of two lines that are alike, it is the copy that was left unchanged.
            weights[statement] *= 1 + getattr(statement, "lineno", 0) / 1000
        odds = change.odds * weights[statement] * (2 if change.text in site.unread else 1)
        if evidence.is_about_numbers and site.interface.is_output(statement):
            odds *= 1 if change.node is statement else 0.2
        if change.kind in ("wrong-order", "arguments-swapped") and swapped:
            odds *= 5 if swapped <= features(change.text) and len(change.text) < 30 else 1
        guesses.append(_Guess(odds, Candidate(change, site), judge))
    return guesses


def _fits_the_failure(change: Change, evidence: Evidence) -> bool:
    """Two kinds may make the same edit, and then only one of them is the reason that it works."""
    got, expected = evidence.failure.got, evidence.failure.expected
    if change.kind == "list-not-copied":
        return not (type(expected) is list and type(got) in (tuple, set))
    if change.kind == "test-not-needed":
        return evidence.is_wrong_value
    if change.kind == "parts-for-one-item":
        return "concatenate" not in str(evidence.error)
    if change.kind == "not-combined":
        return got not in ([], ()) if type(got) in (list, tuple) else True
    return True


def own_changes(site: Site, evidence: Evidence) -> Changes:
    """The edits that need no reference."""
    if isinstance(site.node, ast.ClassDef):
        fields = [node for node in site.node.body if isinstance(node, ast.AnnAssign)]
        for one, two in pairwise(fields):
            yield site.exchange("fields-swapped", 0.8, one, one, two)
    if site.function:
        yield from additions.steps_left_out(site, site.function)
    marks = getattr(site.node, "decorator_list", [])
    if not isinstance(site.node, ast.ClassDef):
        for node in site.tree.within(site.node):
            if node in marks:
                continue
            for table in EDITS:
                for edit in table.get(type(node), ()):
                    yield from edit(site, node)
            if isinstance(node, ast.Constant) and type(site.tree.parent[node]) is not ast.JoinedStr:
                yield from _towards_the_expected(site, node, evidence)
    if not site.function:
        return
    if (
        type(evidence.failure.expected) in (list, tuple, dict, int)
        and not evidence.failure.expected
    ):
        for node in site.find(ast.Return):
            if isinstance(node.value, ast.Constant | ast.Name) and evidence.failure.got is None:
                answer = repr(evidence.failure.expected)
                yield site.swap("wrong-answer", 2, node.value, answer, topic=answer)
    for got, expected in evidence.differences[:1]:
        if got is None and type(expected) in (int, str):
            yield from additions.added_at(site, 0.5, f"return {expected!r}", "")
        if not type(got) is type(expected) is int:
            continue
        for node in site.find(ast.Return) if abs(expected - got) == 1 else []:
            if isinstance(node.value, ast.Name):
                text = f"{node.value.id} {'+' if expected > got else '-'} 1"
                yield site.swap("off-by-one", 0.5, node.value, text)
        for call in site.tree.find(ast.Call, site.node):
            if called(call) in ("index", "len") and abs(expected - got) < 3:
                text, amount = f"({site.text(call)} + {expected - got})", str(abs(expected - got))
                yield site.swap("out-by-a-constant", 0.5, call, text, topic=amount)


def _towards_the_expected(site: Site, node: ast.Constant, evidence: Evidence) -> Changes:
    """A literal may be out by just what the result is, if the reference has that other value.

    Any other value that happened to fit would only be the check's own answer, written in.
    """
    reference = evidence.reference.get(site.tree.source.module)
    if not reference:
        return
    for got, expected in evidence.differences:
        odds, value = 2.0, expected
        if type(got) is type(expected) is type(node.value) is int and got != node.value:
            odds, value = 0.15, node.value + expected - got
        elif type(got) is not type(node.value) or got != node.value or type(got) is bool:
            continue
        if reference and re.search(rf"\b{re.escape(str(value))}\b", reference.text):
            kind = {str: "wrong-text", int: "wrong-number"}.get(type(node.value), "wrong-value")
            yield site.swap(kind, odds, node, repr(value))


def _promise(candidate: Candidate, counterpart: Counterpart | None) -> float:
    """An edit is likelier if it brings the code closer to the reference, or uses an idle name."""
    change, site = candidate
    if change.kind in MOVING or (counterpart is None and not site.unread):
        return 1
    text = site.tree.source.text
    before = text[max(0, change.start - CONTEXT) : change.start]
    after = text[change.end : change.end + CONTEXT]
    old = features(before + text[change.start : change.end] + after)
    new = features(before + change.text + after)
    promise = 3.0 if (new - old) & site.unread_words else 1.0
    if counterpart is None:
        return promise
    if found := (new - old) & counterpart.lacking:
        return promise * (2 + 2 * any(" " in each for each in found))
    pairs = [each for each in old - new if " " in each]
    shared = sum(each in counterpart.features for each in pairs)
    return promise * (1.3 if not shared else 0.4 if shared == len(pairs) else 0.8)
