"""Gives the reference's code the student's names."""

import ast
import re
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from itertools import islice, product

from ..analysis import syntax
from .blocks import Block, Line, definitions

MOST_MAPPINGS = 6


def likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one, other, autojunk=False).ratio()


def with_attributes(text: str, names: Mapping[str, str]) -> str:
    return re.sub(r"(?<=\.)_\w+", lambda found: names.get(found[0], found[0]), text)


def attribute_mappings(
    reference: Mapping[str, str], theirs: Mapping[str, str], used: str
) -> Iterator[dict[str, str]]:
    """For the private attributes in `used` that the student lacks: theirs, the likeliest first."""
    ours, others = _attributes(reference), _attributes(theirs)
    taken = {name for _, name in ours}
    options: dict[str, list[str]] = {}
    for (owner, name), value in ours.items():
        if name.startswith("_") and (owner, name) not in others and re.search(rf"\.{name}\b", used):
            scores = {
                other: likeness(name.strip("_"), other.strip("_")) + likeness(value, their_value)
                for (their_owner, other), their_value in others.items()
                if their_owner == owner and other not in taken
            }
            ranked = sorted(scores, key=lambda other: -scores[other])
            options.setdefault(name, [*(n for n in ranked[:2] if scores[n] > 0.7), name])
    for chosen in islice(product(*options.values()), MOST_MAPPINGS):
        if len(set(chosen)) == len(chosen):
            yield dict(zip(options, chosen, strict=True))
    yield {}


def _attributes(texts: Mapping[str, str]) -> dict[tuple[str, str], str]:
    """By class and name: the first value that is assigned to each, or "" if it is only read."""
    found: dict[tuple[str, str], str] = {}
    for text in texts.values():
        for owner in syntax.parse(text).body:
            nodes = list(ast.walk(owner)) if isinstance(owner, ast.ClassDef) else []
            for node in nodes:
                target, value = syntax.target_of(node), getattr(node, "value", None)
                if target and value and (name := syntax.own_attribute(target)):
                    found.setdefault((getattr(owner, "name", ""), name), ast.unparse(value))
    return found


def with_their_variables(block: Block, theirs: Block | None) -> Block:
    """Parameters are matched by position, and variables by what is assigned to them."""
    ours = _function(block)
    other = _function(theirs) if theirs else None
    if ours is None or other is None:
        return block
    names = {}
    if len(syntax.parameters(ours)) == len(syntax.parameters(other)):
        names = dict(zip(syntax.parameters(ours), syntax.parameters(other), strict=True))
    taken = {node.id for node in ast.walk(ours) if isinstance(node, ast.Name)}
    pairs = [
        (likeness(value, their_value), name, their_name)
        for name, value in _variables(ours)
        for their_name, their_value in _variables(other)
    ]
    shared = {name for _, name, their_name in pairs if name == their_name}
    for score, name, their_name in sorted(pairs, reverse=True):
        is_free = their_name not in taken and their_name not in names.values()
        if score > 0.5 and is_free and name not in names and name not in shared:
            names[name] = their_name
    body = tuple(Line(depth, _renamed(text, names)) for depth, text in block.body)
    header = re.sub(r"(?<=[(,\s])\w+(?=\s*[:,=)])", lambda m: names.get(m[0], m[0]), block.header)
    return block._replace(header=header, body=body)


def _function(block: Block) -> ast.FunctionDef | None:
    nodes = definitions(block.text).values()
    return next((node for node in nodes if isinstance(node, ast.FunctionDef)), None)


def _variables(function: ast.FunctionDef) -> Iterator[tuple[str, str]]:
    for node in ast.walk(function):
        if isinstance(node, ast.Lambda):
            yield from ((name, "lambda") for name in syntax.parameters(node))
        elif isinstance(node, ast.For | ast.comprehension) and isinstance(node.target, ast.Name):
            yield node.target.id, f"for {ast.unparse(node.iter)}"
        elif isinstance(target := syntax.target_of(node), ast.Name):
            yield target.id, ast.unparse(getattr(node, "value", target))


# Plain text in quotes, or a name that is neither an attribute nor a keyword argument.
_TEXT_OR_NAME = re.compile(r"""(f?)("[^"\n]*"|'[^'\n]*')|(?<![\w.])[A-Za-z_]\w*\b(?!=[^=])""")


def _renamed(code: str, names: Mapping[str, str]) -> str:
    def new(found: re.Match[str]) -> str:
        if found[1]:
            return re.sub(r"\{[^{}]*\}", lambda field: _renamed(field[0], names), found[0])
        return names.get(found[0], found[0])

    return _TEXT_OR_NAME.sub(new, code)
