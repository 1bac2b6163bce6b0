"""Advice on style that only the source shows. It never costs a point."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from .model import Problem, Source
from .syntax import parse

PASTED_STATEMENTS = 3
PASTED_RULE_TERMS = 3  # `a.x - y - b.z` is a rule worth writing once; `a - b` is not
TEXT = re.compile(r"""f?(".*"|'.*')""")
VARIABLE = re.compile(r"(?<![.\w])(?!self\b)\w+")
HEADER = re.compile(r"^class[ \t]+(\w+)[ \t]*(?:\(([^)]*))?", re.MULTILINE)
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


@dataclass
class _Class:
    name: str
    line: int
    bases: list[str]
    methods: dict[str, _Method]
    node: ast.ClassDef


def advise(
    own: list[Source], earlier: list[Source], expected_bases: dict[str, list[str]]
) -> list[Problem]:
    """Advice on `own`. `expected_bases` gives the parents of each class in the reference."""
    own, earlier = _worth_parsing(own, earlier)
    everything = [cls for source in earlier + own for cls in outline(source.text)]
    own_names = {cls.name for source in own for cls in outline(source.text)}
    advice = []
    seen_rules: dict[frozenset[str], str] = {}
    for source in own:
        for cls in outline(source.text):
            ancestors = list(_ancestors(cls, everything))
            found = [
                *_needless_parent(cls, expected_bases),
                *_pasted_methods(cls, ancestors),
                *_pasted_steps(cls, ancestors),
                *_method_advice(cls, seen_rules),
                *_parents_private_names(cls, ancestors, own_names, expected_bases),
            ]
            advice += [Problem(f"{source.path}:{line}", message) for line, message in found]
    return advice


def _worth_parsing(own: list[Source], earlier: list[Source]) -> tuple[list[Source], list[Source]]:
    """Parsing is most of the cost, and a file with no parent, child or suspect line is skipped."""
    parents: set[str] = set()
    kept = []
    for source in reversed(earlier + own):  # so that a child comes before its parent
        headers = HEADER.findall(source.text)
        is_a_parent = any(name in parents for name, _ in headers)
        is_suspect = any(bases for _, bases in headers) or WORTH_A_WALK.search(source.text)
        if is_a_parent or (is_suspect and source in own):
            parents.update(word for _, bases in headers for word in re.findall(r"\w+", bases))
            kept.append(source)
    return [s for s in own if s in kept], [s for s in earlier if s in kept]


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


def _pasted_methods(cls: _Class, ancestors: list[_Class]) -> Iterator[tuple[int, str]]:
    for name, method in cls.methods.items():
        parent = next((other for other in ancestors if name in other.methods), None)
        if parent is None or method.calls_super:
            continue
        original = parent.methods[name]
        lines = set(original.body.split("\n"))
        shared = len(lines & set(method.body.split("\n")))
        if original.statements > 1 and shared >= max(2, 0.75 * len(lines)):
            yield (
                method.line,
                (
                    f"{cls.name}.{name} repeats {parent.name}.{name}. Inherit it, or call "
                    f"super().{name}(...), so that a change is made only once."
                ),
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
        own |= {_last_name(target) for target in getattr(member, "targets", [])}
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
                yield line, f"This sum is already worked out in {home}. Use the result from there."


@lru_cache(maxsize=64)
def outline(text: str) -> list[_Class]:
    """The classes of a file, with what the advice needs to know of each method."""
    if "class" not in text:
        return []
    lines = text.split("\n")
    try:
        return [
            _outline_class(node, lines)
            for node in parse(text).body
            if isinstance(node, ast.ClassDef)
        ]
    except (ValueError, RecursionError, MemoryError):  # it parses, but is too vast to walk
        return []


def _outline_class(node: ast.ClassDef, lines: list[str]) -> _Class:
    methods = {
        member.name: _outline_method(member, node, lines)
        for member in node.body
        if isinstance(member, ast.FunctionDef)
    }
    return _Class(node.name, node.lineno, [_last_name(base) for base in node.bases], methods, node)


def _outline_method(node: ast.FunctionDef, owner: ast.ClassDef, lines: list[str]) -> _Method:
    statements = node.body[isinstance(getattr(node.body[0], "value", None), ast.Constant) :]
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
    for part in _walk_lines(node, suspect):
        if _is_type_check(part, owner.name) and not node.name.startswith("__"):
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


def _is_type_check(node: ast.AST, own_class: str) -> bool:
    if isinstance(node, ast.Call) and _last_name(node.func) == "isinstance" and node.args[1:]:
        kinds = getattr(node.args[1], "elts", [node.args[1]])
        return any(
            name[:1].isupper() and name not in (own_class, "Sequence")
            for name in map(_last_name, kinds)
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
        return [*_subtracted(node.left), _last_name(node.right)]
    return [_last_name(node)]


def _last_name(node: ast.expr) -> str:
    return str(getattr(node, "attr", None) or getattr(node, "id", ""))
