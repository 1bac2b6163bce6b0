"""A review of a free design: its classes at a glance, and the usual signs of trouble.

It reads the source and runs none of it. It is advice, and costs no point.
"""

import ast
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..course import Stage
from ..course.skeleton import SUPPLIED, unstarted_tasks
from ..submission import Problem, Source
from ..submission.compiling import parse_quietly
from .from_source import read_modules
from .model import Box, Diagram

MOST_STATEMENTS = 30  # in one function
MOST_PARAMETERS = 5
MOST_ATTRIBUTES = 9
PASTED_STATEMENTS = 3
CHANGES_A_COLLECTION = {"append", "add", "clear", "extend", "insert", "pop", "remove", "update"}
ALL_CLEAR = (
    "The review found no global state, no repeated questions about a kind, no pasted method, and "
    "no function or class that is very large. Can you say what each class is for, in one sentence?"
)


class _Function(NamedTuple):
    name: str  # with its class
    node: ast.FunctionDef
    parts: list[ast.AST]


Remark = tuple[int, str]  # a line, and what there is to say


def review(sources: Mapping[str, Source], stage: Stage) -> list[Problem]:
    """The diagram comes first. Files that are still as they were supplied are left out."""
    own = {
        f"{module.partition('.')[2]}.py": source
        for module, source in sources.items()
        if module.startswith(f"{stage.id}.") and source.module == module
    }
    left_out = {*SUPPLIED, *unstarted_tasks(stage, {n: s.text for n, s in own.items()}).values()}
    parsed = (
        (source, parse_quietly(source.text)) for n, source in own.items() if n not in left_out
    )
    trees = {source: tree for source, tree in parsed if tree}
    if not trees:
        return []
    try:
        diagram = read_modules(sources, [source.module for source in trees])
        remarks = [
            Problem(f"{source.path}:{line}", message)
            for source, tree in trees.items()
            for line, message in sorted(_remarks(tree, source.path in _main_files(stage)))
        ]
        picture = _picture(diagram, trees)
    except (ValueError, RecursionError, MemoryError):  # it parses, but is too vast to walk
        return []
    if not picture:
        return remarks
    paragraphs = [f"Your design. `oopdeck diagram {stage.number}` draws it in full.", picture]
    return [Problem(stage.id, "\n\n".join(paragraphs + [ALL_CLEAR] * (not remarks))), *remarks]


def _main_files(stage: Stage) -> list[str]:
    return [f"{stage.id}/{name}" for name in stage.files]


def _picture(diagram: Diagram, trees: Mapping[Source, ast.Module]) -> str:
    """One line for each class: under its parent, and with the other classes that it names."""
    nodes = {
        f"{source.path}:{node.lineno}": node
        for source, tree in trees.items()
        for node in tree.body
        if isinstance(node, ast.ClassDef)
    }
    known = {box.name for box in diagram.boxes}

    def lines(box: Box, branch: str, margin: str) -> Iterator[str]:
        body = (part for node in nodes[box.where].body for part in ast.walk(node))
        used = sorted(known & {part.id for part in body if isinstance(part, ast.Name)} - {box.name})
        yield f"    {branch + box.heading:<32} {'uses ' * bool(used)}{', '.join(used)}".rstrip()
        children = [child for child in diagram.children(box) if child.where in nodes]
        for child in children:
            fork, below = ("└── ", "    ") if child is children[-1] else ("├── ", "│   ")
            yield from lines(child, margin + fork, margin + below)

    drawn = [box for box in diagram.boxes if box.where in nodes]
    tops = [box for box in drawn if not (box.parents and box.parents[0] in drawn)]
    return "\n".join(line for box in tops for line in lines(box, "", ""))


def _remarks(tree: ast.Module, is_main: bool) -> Iterator[Remark]:
    classes = [node for node in tree.body if isinstance(node, ast.ClassDef)]
    functions = [
        _Function(f"{owner.name}.{node.name}" if owner else node.name, node, list(ast.walk(node)))
        for owner in (None, *classes)
        for node in (owner or tree).body
        if isinstance(node, ast.FunctionDef)
    ]
    yield from _global_state(tree, functions)
    yield from _type_codes(functions)
    yield from _pasted_methods(functions)
    for function in functions:
        yield from _overgrown_function(function)
    for cls in classes:
        yield from _overgrown_class(cls)
    has_helpers = any(isinstance(node, ast.ImportFrom) and node.level == 1 for node in tree.body)
    if is_main and len(functions) > 1 and not classes and not has_helpers:
        yield (
            functions[0].node.lineno,
            "This file has no class. Look for values that its functions pass to each other again "
            "and again: those are an object's attributes, and the functions are its methods.",
        )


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
            f"Global state that functions change: {_listed(sorted(changed))}. Every game shares "
            "it. Ask which object each value belongs to, and keep it there, on self.",
        )


def _binds(node: ast.AST) -> bool:
    is_stored = isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    return is_stored or isinstance(node, ast.arg)


def _changed_collection(node: ast.AST) -> str:
    """`x`, if `node` is like `x.append` or the target `x[i]`."""
    if isinstance(node, ast.Attribute) and node.attr in CHANGES_A_COLLECTION:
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
                f"{_listed([each.name for each in found])} each choose between "
                f"{_listed(sorted(codes))}. A new kind would need a change in every one. With a "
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


def _pasted_methods(functions: list[_Function]) -> Iterator[Remark]:
    first_with: dict[str, str] = {}
    for function in functions:
        body = function.node.body[ast.get_docstring(function.node) is not None :]
        if _statements(function) >= PASTED_STATEMENTS and "." in function.name:
            first = first_with.setdefault("\n".join(map(ast.dump, body)), function.name)
            if first != function.name:
                yield (
                    function.node.lineno,
                    f"{function.name} is the same as {first}. Written once, in a parent class or "
                    "in an object that both use, it could never be changed in only one of them.",
                )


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
    stores = (n for n in ast.walk(cls) if isinstance(n, ast.Attribute) and type(n.ctx) is ast.Store)
    attributes = {node.attr for node in stores if getattr(node.value, "id", "") == "self"}
    if len(attributes) > MOST_ATTRIBUTES:
        yield (
            cls.lineno,
            f"{cls.name} has {len(attributes)} attributes, so it may be doing several jobs. Which "
            "of them change together? Those could be a smaller class that this one has.",
        )


def _statements(function: _Function) -> int:
    count = sum(isinstance(part, ast.stmt) for part in function.parts[1:])
    return count - (ast.get_docstring(function.node) is not None)


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
