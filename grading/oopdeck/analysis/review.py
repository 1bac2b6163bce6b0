"""The usual signs of trouble in a free design. They are advice, and cost no point."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from .effects import MUTATING
from .members import definitions_in
from .syntax import code_of, is_stored
from .words import listed

MOST_STATEMENTS = 30  # in one function
MOST_PARAMETERS = 5
MOST_ATTRIBUTES = 9


class _Function(NamedTuple):
    name: str  # with its class
    node: ast.FunctionDef
    parts: list[ast.AST]


Remark = tuple[int, str]  # a line, and what there is to say


def design_remarks(tree: ast.Module, is_main: bool) -> Iterator[Remark]:
    classes = [node for node in tree.body if isinstance(node, ast.ClassDef)]
    functions = [
        _Function(f"{owner.name}.{node.name}" if owner else node.name, node, list(ast.walk(node)))
        for owner in (None, *classes)
        for node in (owner or tree).body
        if isinstance(node, ast.FunctionDef)
    ]
    yield from _global_state(tree, functions)
    yield from _type_codes(functions)
    for function in functions:
        yield from _overgrown_function(function)
    for cls in classes:
        yield from _overgrown_class(cls)
    has_helpers = any(isinstance(node, ast.ImportFrom) and node.level == 1 for node in tree.body)
    if is_main and functions and not classes and not has_helpers:
        yield functions[0].node.lineno, _no_class(functions)


def _no_class(functions: list[_Function]) -> str:
    """Names the values that a class would have kept, from the student's own code."""
    shared = [n for f in functions for p in f.parts for n in _shared_names(p)]
    taken = [each.arg for f in functions for each in f.node.args.args]
    passed_round = [name for name in taken if taken.count(name) > 1]
    longest = max(functions, key=_statements)
    state = list(dict.fromkeys(shared or passed_round or _state_of_loops(longest)))[:5]
    values = f"values such as {listed(state)}" if state else "the values that change"
    return (
        f"This design uses no class. A class would keep {values} together on one object, with a "
        "short method for each rule. You could then test one rule alone, and add a new rule "
        "without changing the others."
    )


def _shared_names(node: ast.AST) -> list[str]:
    return node.names if isinstance(node, ast.Global | ast.Nonlocal) else []


def _state_of_loops(function: _Function) -> list[str]:
    """The variables that are set before a loop, and changed inside it."""
    loops = (part for part in function.parts if isinstance(part, ast.For | ast.While))
    changed = set()
    for part in (part for loop in loops for part in ast.walk(loop)):
        changed.add(part.id if isinstance(part, ast.Name) and is_stored(part) else "")
        changed.add(_changed_collection(part))
    starts = (node for node in function.node.body if isinstance(node, ast.Assign))
    names = (n.id for node in starts for n in ast.walk(node.targets[0]) if isinstance(n, ast.Name))
    return [name for name in names if name in changed]


def _global_state(tree: ast.Module, functions: list[_Function]) -> Iterator[Remark]:
    targets = (
        target
        for node in tree.body
        if isinstance(node, ast.Assign | ast.AnnAssign)
        for target in (node.targets if isinstance(node, ast.Assign) else [node.target])
    )
    of_the_file = {target.id for target in targets if isinstance(target, ast.Name)}
    changed: dict[str, int] = {}
    for function in functions:
        if function.node.name == "__init_subclass__":
            continue  # it runs while the file is imported, and not during a game
        local = {getattr(p, "arg", None) or p.id for p in function.parts if _binds(p)}  # type: ignore[attr-defined]
        for part in function.parts:
            if isinstance(part, ast.Global):
                changed = dict.fromkeys(part.names, part.lineno) | changed
            elif (name := _changed_collection(part)) in of_the_file - local:
                changed.setdefault(name, getattr(part, "lineno", 1))
    if changed:
        yield (
            min(changed.values()),
            f"Global state that functions change: {listed(sorted(changed))}. Every game shares "
            "it. Ask which object each value belongs to, and keep it there, on self.",
        )


def _binds(node: ast.AST) -> bool:
    return isinstance(node, ast.arg) or (isinstance(node, ast.Name) and is_stored(node))


def _changed_collection(node: ast.AST) -> str:
    """`x`, if `node` is like `x.append` or the target `x[i]`."""
    if isinstance(node, ast.Attribute) and node.attr in MUTATING:
        return getattr(node.value, "id", "")
    if isinstance(node, ast.Subscript) and not isinstance(node.ctx, ast.Load):
        return getattr(node.value, "id", "")
    return ""


def _type_codes(functions: list[_Function]) -> Iterator[Remark]:
    """Several functions that each tell the same few values apart."""
    askers: dict[frozenset[str], list[_Function]] = {}
    for function in functions:
        for codes in dict.fromkeys(map(frozenset, _codes_by_subject(function).values())):
            if len(codes) > 1:
                askers.setdefault(codes, []).append(function)
    for codes, found in askers.items():
        if len(found) > 1:
            yield (
                found[0].node.lineno,
                f"{listed([each.name for each in found])} each choose between "
                f"{listed(sorted(codes))}. A new kind would need a change in every one. With a "
                "class for each kind, its rules are in one place and nobody has to ask.",
            )


def _codes_by_subject(function: _Function) -> dict[str, set[str]]:
    codes: dict[str, set[str]] = {}
    for part in function.parts:
        if isinstance(part, ast.Compare) and isinstance(part.ops[0], ast.Eq | ast.Is):
            code = part.comparators[0]
            is_literal = isinstance(code, ast.Constant) and type(code.value) in (int, str)
            if is_literal or ast.unparse(code).rpartition(".")[2].isupper():
                codes.setdefault(ast.unparse(part.left), set()).add(ast.unparse(code))
        elif isinstance(part, ast.Match):
            patterns = (case.pattern for case in part.cases)
            values = {ast.unparse(p) for p in patterns if isinstance(p, ast.MatchValue)}
            codes.setdefault(ast.unparse(part.subject), set()).update(values)
    return codes


def _overgrown_function(function: _Function) -> Iterator[Remark]:
    parameters = [each for each in function.node.args.args if each.arg not in ("self", "cls")]
    if (size := _statements(function)) > MOST_STATEMENTS:
        yield (
            function.node.lineno,
            f"{function.name} has {size} statements. Give each of its steps a name and a method, "
            "so that a change of rules touches only one of them.",
        )
    elif len(parameters) > MOST_PARAMETERS and function.node.name != "__init__":
        yield (
            function.node.lineno,
            f"{function.name} takes {len(parameters)} parameters. Values that always travel "
            "together can be one object.",
        )


def _overgrown_class(cls: ast.ClassDef) -> Iterator[Remark]:
    attributes = {each.name for each in definitions_in(cls) if each.kind == "attribute"}
    if len(attributes) > MOST_ATTRIBUTES:
        yield (
            cls.lineno,
            f"{cls.name} has {len(attributes)} attributes, so it may be doing several jobs. Which "
            "of them change together? Those could be a smaller class that this one has.",
        )


def _statements(function: _Function) -> int:
    return sum(isinstance(p, ast.stmt) for node in code_of(function.node) for p in ast.walk(node))
