"""The expressions that a function could use at one place, made from what it has there."""

import ast
from collections.abc import Iterator
from itertools import permutations
from typing import Any, NamedTuple

from ...analysis.effects import MUTATING
from ...analysis.syntax import called, is_stored
from ..recording import FAILED, copied
from ..variations import is_plain
from .site import Site

MOST_TERMS, MOST_TESTS = 36, 260
NUMBERS = {int, float}
ROWS = {list, tuple, str}

Variables = dict[str, Any]


class Term(NamedTuple):
    text: str
    values: list[Any]  # one for each time that the place was reached

    @property
    def kind(self) -> type:
        return type(next((value for value in self.values if value is not FAILED), None))


def has_effects(site: Site, node: ast.AST) -> bool:
    return any(called(each) in (*MUTATING, "print", "next") for each in site.tree.within(node))


def terms(site: Site, seen: list[Variables], module: Variables) -> list[Term]:
    """The plainest first. No two of them have the same values, and each nearly always has one."""
    found: dict[str, Term] = {}
    for text in dict.fromkeys(_texts(site, seen)):
        term = evaluated(text, seen, module)
        if 4 * sum(value is FAILED for value in term.values) <= len(seen):
            found.setdefault(repr(term.values), term)
        if len(found) == MOST_TERMS:
            break
    return list(found.values())


def evaluated(text: str, seen: list[Variables], module: Variables) -> Term:
    code, values = compile(text, "<term>", "eval"), []
    for variables in seen:
        try:
            value = eval(code, module | (copied(variables) if "(" in text else variables))
        except Exception:
            value = FAILED
        values.append(value if is_plain(value) else FAILED)
    return Term(text, values)


def _texts(site: Site, seen: list[Variables]) -> Iterator[str]:
    kinds = {name: type(value) for variables in seen for name, value in variables.items()}
    yield from kinds
    yield from ("(0)", "(1)")
    for node in site.find(ast.Constant, ast.Subscript, ast.Call, ast.BinOp):
        is_own_call = site.function and site.function.name in map(called, site.tree.within(node))
        if not (is_stored(node) or has_effects(site, node) or is_own_call):
            yield f"({ast.unparse(node)})" if type(node) is not ast.Subscript else ast.unparse(node)
    rows = [name for name, kind in kinds.items() if kind in ROWS]
    for name in rows:
        sizes = {len(each[name]) for each in seen if type(each.get(name)) in ROWS}
        is_a_record = len(sizes) == 1 and max(sizes) < 5
        yield from (f"{name}[{n}]" for n in (range(max(sizes)) if is_a_record else (0, -1)))
        yield f"len({name})"
    for name, other in permutations(kinds, 2):
        if kinds[name] is dict or (name in rows and kinds[other] is int):
            yield f"{name}[{other}]"


def tests(among: list[Term]) -> list[tuple[str, tuple[str, ...]]]:
    """Each with its terms. No two agree every time, and none is always true or false."""
    found: dict[tuple[bool | None, ...], tuple[str, tuple[str, ...]]] = {}
    for text, parts, results in _comparisons(among):
        if {True, False} <= set(results):
            found.setdefault(results, (text, parts))
        if len(found) == MOST_TESTS:
            break
    return list(found.values())


def _comparisons(among: list[Term]) -> Iterator[tuple[str, tuple[str, ...], tuple[Any, ...]]]:
    for term in among:
        yield term.text, (term.text,), tuple(None if v is FAILED else bool(v) for v in term.values)
        results = tuple(None if v is FAILED else not v for v in term.values)
        yield f"not {term.text}", (term.text,), results
    places = sorted(permutations(range(len(among)), 2), key=max)
    for one, other in ((among[a], among[b]) for a, b in places):
        signs = []
        if one.kind is other.kind:
            signs += ["==", "!=", "<", "<="] if one.kind in NUMBERS else ["==", "!="]
        if other.kind in (list, tuple, dict, set) or one.kind is other.kind is str:
            signs += ["in", "not in"]
        for sign in signs:
            pairs = zip(one.values, other.values, strict=True)
            results = tuple(_result(a, sign, b) for a, b in pairs)
            yield f"{one.text} {sign} {other.text}", (one.text, other.text), results


def _result(one: Any, sign: str, other: Any) -> bool | None:
    try:
        if sign in ("==", "!="):
            return bool(one == other) == (sign == "==")
        if "in" in sign:
            return (one in other) == (sign == "in")
        return bool(one < other if sign == "<" else one <= other)
    except TypeError:
        return None
