"""Advice on style that only the source shows. It never costs a point."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from .style import style_remarks
from .syntax import code_of, last_name, parse
from .tree import Line

if TYPE_CHECKING:
    from ..submission import Source

PASTED_STATEMENTS = 3
PASTED_RULE_TERMS = 3  # `a.x - y - b.z` is a rule worth writing once; `a - b` is not
TEXT = re.compile(r"""f?(".*"|'.*')""")
VARIABLE = re.compile(r"(?<![.\w])(?!self\b)\w+")
WORTH_A_WALK = re.compile(r"(?<!self)\._|isinstance|type\(|\.name (==|!=|in) |case | - .* - ")


@dataclass
class _Method:
    line: int
    body: str  # without its docstring
    statements: int
    calls_super: bool = False
    type_checks: list[int] = field(default_factory=list)
    foreign_privates: list[tuple[int, str]] = field(default_factory=list)
    rules: list[tuple[int, frozenset[str]]] = field(default_factory=list)

    @cached_property
    def shape(self) -> set[str]:
        """Its lines, whatever its variables are called and its texts say."""
        return set(VARIABLE.sub("_", TEXT.sub("", self.body)).split("\n"))

    def repeats(self, original: _Method) -> bool:
        lines = set(original.body.split("\n"))
        shared = len(lines & set(self.body.split("\n")))
        return original.statements > 1 and shared >= max(2, 0.75 * len(lines))


@dataclass
class _Class:
    name: str
    line: int
    bases: list[str]
    methods: dict[str, _Method]
    node: ast.ClassDef


def advise(
    own: list[Source], earlier: list[Source], expected_bases: dict[str, list[str]] | None
) -> list[tuple[Line, str]]:
    """Advice on `own`. `expected_bases` has each class's parents, unless the design is free."""
    everything = [cls for source in earlier + own for cls in _classes(source.text)]
    own_names = {cls.name for source in own for cls in _classes(source.text)}
    advice = []
    seen_rules: dict[frozenset[str], str] = {}
    seen: list[_Class] = []
    for source in own:
        found = []
        for cls in _classes(source.text):
            ancestors = list(_ancestors(cls, everything))
            found += [
                *_needless_parent(cls, expected_bases or {}),
                *_pasted_methods(cls, ancestors, seen if expected_bases is None else []),
                *_pasted_steps(cls, ancestors),
                *_method_advice(cls, seen_rules),
                *_parents_private_names(cls, ancestors, own_names, expected_bases or {}),
            ]
            seen.append(cls)
        found += style_remarks(source)
        advice += [(Line(source, number), message) for number, message in found]
    return advice


def _ancestors(cls: _Class, everything: list[_Class]) -> Iterator[_Class]:
    """A parent is defined before its child, which also tells apart two classes of one name."""
    before = everything[: next(n for n, other in enumerate(everything) if other is cls)]
    for base in cls.bases:
        named = [other for other in before if other.name == base]
        for parent in named[-1:]:
            yield parent
            yield from _ancestors(parent, before)


def _needless_parent(cls: _Class, expected: dict[str, list[str]]) -> Iterator[tuple[int, str]]:
    if expected.get(cls.name) == []:
        for base in (base for base in cls.bases if base in expected):
            yield (
                cls.line,
                (
                    f"Extending {base} says that every {cls.name} is a {base}. "
                    "If it only uses one, leave the inheritance out."
                ),
            )


def _pasted_methods(
    cls: _Class, ancestors: list[_Class], others: list[_Class]
) -> Iterator[tuple[int, str]]:
    """Most of the method that it overrides, or the whole of one in any of `others`."""
    for name, method in cls.methods.items():
        parent = next((other for other in ancestors if name in other.methods), None)
        if parent and not method.calls_super and method.repeats(parent.methods[name]):
            yield (
                method.line,
                f"{cls.name}.{name} repeats {parent.name}.{name}. Inherit it, or call "
                f"super().{name}(...), so that a change is made only once.",
            )
        elif method.statements >= PASTED_STATEMENTS:
            same = (
                f"{c.name}.{n}"
                for c in others
                for n, m in c.methods.items()
                if m.body == method.body
            )
            if first := next(same, None):
                yield (
                    method.line,
                    f"{cls.name}.{name} is the same as {first}. Write it once, in a parent class "
                    "or in an object that both use, so that a change is made only once.",
                )


def _pasted_steps(cls: _Class, ancestors: list[_Class]) -> Iterator[tuple[int, str]]:
    """The whole of one inherited method, written out again inside another."""
    for parent in ancestors:
        for name, original in parent.methods.items():
            if original.statements < PASTED_STATEMENTS or name in cls.methods or name == "__init__":
                continue
            for method in cls.methods.values():
                if method.statements and original.shape <= method.shape:
                    yield method.line, f"This repeats {parent.name}.{name}. Call self.{name}(...)."


def _parents_private_names(
    cls: _Class, ancestors: list[_Class], own_names: set[str], expected: dict[str, list[str]]
) -> Iterator[tuple[int, str]]:
    """An abstract class of an earlier stage is a contract, and its private names are not in it."""
    parents = (base for base in cls.bases if base not in own_names)
    parent = next((base for base in parents if "ABC" in expected.get(base, [])), None)
    if parent is None:
        return
    inherited = {use.attr for other in ancestors for use in _private_uses(other.node)}
    inherited |= {name for other in ancestors for name in other.methods}
    own = set(cls.methods)
    for member in cls.node.body:
        if getattr(member, "name", "") == "__init__":
            own |= {use.attr for use in _private_uses(member) if isinstance(use.ctx, ast.Store)}
        own |= {last_name(target) for target in getattr(member, "targets", [])}
    for use in _private_uses(cls.node):
        if use.attr in inherited - own:
            yield (
                use.lineno,
                (
                    f"{use.attr} is one of {parent}'s private names, so {cls.name} will not work "
                    f"on anybody else's {parent}. Use {parent}'s public methods and properties, "
                    "and keep what else you need in attributes of your own."
                ),
            )
            return


def _private_uses(node: ast.AST) -> list[ast.Attribute]:
    uses = (part for part in ast.walk(node) if isinstance(part, ast.Attribute))
    private = (use for use in uses if re.match(r"_[^_]", use.attr))
    return sorted(private, key=lambda use: use.lineno)


def _method_advice(cls: _Class, seen_rules: dict[frozenset[str], str]) -> Iterator[tuple[int, str]]:
    for name, method in cls.methods.items():
        if method.type_checks:
            yield (
                method.type_checks[0],
                (
                    f"{cls.name}.{name} asks what kind of object it has. With polymorphism, "
                    "each class overrides a method, and no new kind needs another branch."
                ),
            )
        for line, private in method.foreign_privates[:1]:
            yield (
                line,
                (
                    f"{private} is another object's private name, which its class is free to "
                    "change. Use that object's public methods and properties."
                ),
            )
        for line, terms in method.rules:
            home = seen_rules.setdefault(terms, f"{cls.name}.{name}")
            if home != f"{cls.name}.{name}":
                yield line, f"This sum is already calculated in {home}. Use the result from there."


@lru_cache(maxsize=64)
def _classes(text: str) -> list[_Class]:
    """The classes of a file, with what the advice needs to know of each method."""
    if "class" not in text:
        return []
    lines = text.split("\n")
    try:
        return [
            _read_class(node, lines) for node in parse(text).body if isinstance(node, ast.ClassDef)
        ]
    except (ValueError, RecursionError, MemoryError):  # it parses, but is too vast to walk
        return []


def _read_class(node: ast.ClassDef, lines: list[str]) -> _Class:
    methods = {
        member.name: _read_method(member, node, lines)
        for member in node.body
        if isinstance(member, ast.FunctionDef)
    }
    return _Class(node.name, node.lineno, [last_name(base) for base in node.bases], methods, node)


def _read_method(node: ast.FunctionDef, owner: ast.ClassDef, lines: list[str]) -> _Method:
    statements = code_of(node)
    written = lines[statements[0].lineno - 1 : node.end_lineno] if statements else []
    body = "\n".join(line.strip() for line in written if line.strip())
    method = _Method(node.lineno, body, len(statements), calls_super="super(" in body)
    # Walking the tree is the costly part, and few lines hold anything that it looks for.
    if not WORTH_A_WALK.search(body):
        return method
    numbered = enumerate(written, statements[0].lineno)
    suspect = [number for number, text in numbered if WORTH_A_WALK.search(text)]
    itself = node.args.args[0].arg if node.args.args else "self"
    class_text = "\n".join(lines[owner.lineno - 1 : owner.end_lineno])
    guards: set[ast.AST] = set()
    for part in _walk_lines(node, suspect):
        if test := _test_of_a_guard(part):
            guards.update(ast.walk(test))
        elif _is_type_check(part, owner.name) and not node.name.startswith("__"):
            if part not in guards:
                method.type_checks.append(getattr(part, "lineno", node.lineno))
        elif isinstance(part, ast.Attribute) and _is_foreign_private(part, itself):
            # A class may use its own private names on any of its objects.
            if not re.search(rf"\b(self|{itself})\.{part.attr}\b", class_text):
                method.foreign_privates.append((part.lineno, ast.unparse(part)))
        elif isinstance(part, ast.BinOp) and len(terms := _subtracted(part)) >= PASTED_RULE_TERMS:
            method.rules.append((part.lineno, frozenset([terms[0], terms[-1]])))
    return method


def _walk_lines(node: ast.AST, wanted: list[int]) -> Iterator[ast.AST]:
    """Like ast.walk, but into no statement that is clear of these lines."""
    for part in ast.iter_child_nodes(node):
        first, last = getattr(part, "lineno", 0), getattr(part, "end_lineno", 0)
        if not isinstance(part, ast.stmt) or any(first <= line <= last for line in wanted):
            yield part
            yield from _walk_lines(part, wanted)


def _test_of_a_guard(node: ast.AST) -> ast.expr | None:
    """One that only refuses a wrong argument, and so chooses no behaviour by kind."""
    if isinstance(node, ast.If) and isinstance(node.body[0], ast.Raise):
        return node.test
    return node.test if isinstance(node, ast.Assert) else None


def _is_type_check(node: ast.AST, own_class: str) -> bool:
    if isinstance(node, ast.Call) and last_name(node) == "isinstance" and node.args[1:]:
        kinds = getattr(node.args[1], "elts", [node.args[1]])
        return any(
            name[:1].isupper() and name not in (own_class, "Sequence")
            for name in map(last_name, kinds)
        )
    if isinstance(node, ast.Compare) and isinstance(node.left, ast.Call | ast.Attribute):
        subject = ast.unparse(node.left)
        literal = isinstance(node.comparators[0], ast.Constant | ast.Tuple | ast.List | ast.Set)
        by_type = subject.startswith("type(") and subject != "type(self)"
        return by_type or (subject.endswith((".name", ".__name__")) and literal)
    return isinstance(node, ast.MatchClass)


def _is_foreign_private(node: ast.Attribute, itself: str) -> bool:
    if not re.match(r"_[^_]", node.attr) or node.attr in ("_replace", "_asdict", "_fields"):
        return False
    owner = getattr(node.value, "id", None) or ast.unparse(node.value)
    return (
        owner not in (itself, "self", "cls", "super()", "type(self)", "self.__class__")
        and not owner[:1].isupper()
    )


def _subtracted(node: ast.expr) -> list[str]:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub):
        return [*_subtracted(node.left), last_name(node.right)]
    return [last_name(node)]
