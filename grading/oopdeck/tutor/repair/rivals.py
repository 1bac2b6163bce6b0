"""Edits that may explain a fault better than the one that was found first."""

import ast
from functools import cached_property

from ..evidence import Evidence
from .kinds import ADDING, MAKING_UP, MOVING, VAGUE
from .origins import origins
from .ranking import Candidate, is_removal, ranked

MOST_OF_A_KIND = 20
# How little doubt an edit leaves about what was wrong. Each can cover up one that is higher.
NEW_LINE, NEW_PIECE, ONE_MORE_STEP, WORD_OR_SIGN = range(4)


class Rivals:
    """Each method picks from the edits that are still `waiting` for a try."""

    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence

    def removals(self, found: Candidate, waiting: list[Candidate]) -> list[Candidate]:
        """An edit may only have made a needless step do nothing."""
        change, site = found
        steps = "test-too-many", "step-too-many"
        if change.kind == "wrong-moment":  # the line that it is moved past may be the wrong one
            passed = (each for each in waiting if each.site is site and self.is_needless(each))
            return [each for each in passed if change.start <= each.change.start < change.end]
        if change.kind in (*MOVING, *steps, "line-too-many", "and-or", *ADDING):
            return []
        statement = site.tree.statement_of(change.node)
        return [
            each
            for each in reversed(waiting)
            if each.site is site and site.tree.statement_of(each.change.node) is statement
            if each.change.kind in steps or self.is_needless(each)
            if change.node in site.tree.within(each.change.node)
        ]

    def surer(self, found: Candidate, waiting: list[Candidate]) -> list[Candidate]:
        """Slips that two kinds of edit often cover up."""
        change, site = found
        near = [each for each in waiting if each.site is site]
        if change.kind == "test-too-many":
            joined = site.tree.parent[change.node]
            return [c for c in near if c.change.kind == "and-or" and c.change.node is joined]
        if "indented" in change.kind and self._evidence.is_about_text:
            # To show a text once more can bring in almost any value.
            names = [each for each in near if each.change.kind == "wrong-name"]
            return [each for each in names if site.tree.around(each.change.node, ast.JoinedStr)]
        return []

    def exact(self, found: Candidate, waiting: list[Candidate]) -> tuple[list[Candidate], ...]:
        """Exact edits to the same line, to where its values come from, and to the lines near it."""
        (change, site), evidence = found, self._evidence
        statement = site.tree.statement_of(change.node)
        reader = change.node if change.kind in MAKING_UP else statement
        is_new = change.kind in ("step-is-missing", "never-changed", "return-is-missing")
        sources = set() if is_new else origins(site.tree, reader, evidence.suspects)
        suspects = [s for s in evidence.suspects if sources & {*s.tree.within(s.node)}]
        upstream = [
            each
            for each in ranked(evidence, suspects, [], only=sources)
            if clarity(each) >= ONE_MORE_STEP
        ]
        upstream.sort(key=lambda each: each.change.kind != change.kind)
        is_anywhere = change.kind == "text-leaves-out"
        near = [each for each in waiting if is_anywhere or each.site is site]
        beside = [
            each for each in near if each.site.tree.statement_of(each.change.node) is statement
        ]
        others = [each for each in near if clarity(each) == WORD_OR_SIGN and each not in beside]
        if is_anywhere:  # another line may show the same thing, of the wrong object
            others.sort(key=lambda each: f".{change.topic}" not in _statement_text(each))
        beside = [each for each in beside if clarity(each) >= ONE_MORE_STEP]
        return beside[:MOST_OF_A_KIND], upstream[:MOST_OF_A_KIND], others

    def is_needless(self, candidate: Candidate) -> bool:
        """A line that crashes, or that sets an object up, may well be needed by a later task."""
        change, site = candidate
        is_set_up = site.function and site.function.name == "__init__"
        is_needed = is_set_up and "self" in site.tree.text(change.node)
        has_crashed = any(node in self._crashed for node in site.tree.within(change.node))
        return is_removal(candidate) and not is_needed and not has_crashed

    @cached_property
    def _crashed(self) -> list[ast.AST | None]:
        chain, suspects = self._evidence.chain, self._evidence.suspects
        return [s.tree.statement_at(n.number) for s in suspects for n in chain if s.holds(n)]


def _statement_text(candidate: Candidate) -> str:
    tree = candidate.site.tree
    return tree.text(tree.statement_of(candidate.change.node))


def clarity(candidate: Candidate) -> int:
    change = candidate.change
    if change.kind in ADDING or change.kind in VAGUE:
        return NEW_LINE if change.kind in ADDING else NEW_PIECE
    is_longer = len(change.text) > change.end - change.start + 1
    return ONE_MORE_STEP if change.kind in MAKING_UP and is_longer else WORD_OR_SIGN
