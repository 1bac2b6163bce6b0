"""A function as a header and a list of lines, which can be read from a file and put back."""

import ast
import io
import textwrap
import tokenize
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..analysis import syntax

Definition = ast.FunctionDef | ast.ClassDef
INDENT = "    "


class Line(NamedTuple):
    """A simple statement, or the line that opens a block. A long one may hold line breaks."""

    depth: int  # from 0, inside its function
    text: str

    @property
    def code(self) -> str:
        """The same for lines that differ only in spaces or in their kind of quotes."""
        return "".join(self.text.replace('"', "'").split())


class Block(NamedTuple):
    """A function; or a class, as far as its first method."""

    module: str
    name: str
    header: str  # with its decorators
    body: tuple[Line, ...]

    @property
    def text(self) -> str:
        return f"{self.header}\n{written(self.body, INDENT)}"


def written(lines: Sequence[Line], margin: str = "") -> str:
    rows = (textwrap.indent(text, margin + INDENT * depth) for depth, text in lines)
    return "\n".join(rows) or f"{margin}pass"


def definitions(text: str) -> dict[str, Definition]:
    """By names such as "Cat.purr". A property's setter is "Cat.name.setter"."""
    found: dict[str, Definition] = {}
    for node in syntax.parse(text).body:
        if isinstance(node, Definition):
            found[node.name] = node
        if isinstance(node, ast.ClassDef):
            for method in syntax.methods(node):
                suffix = ".setter" if "setter" in syntax.decorators(method) else ""
                found[f"{node.name}.{method.name}{suffix}"] = method
    return found


def read_block(module: str, text: str, name: str) -> Block | None:
    """Without its docstring, its comments, and lines that only mark a place."""
    node = definitions(text).get(name)
    if node is None:
        return None
    first, last = span_of(node)
    rows = text.split("\n")[first - 1 : last]
    if node.body[0].lineno == node.lineno:  # all on one line
        rows = ast.unparse(node).split("\n")
    lines = list(_logical_lines("\n".join(rows)))
    header = "\n".join(line.text for line in lines if line.depth == 0)
    body = [Line(depth - 1, each) for depth, each in lines if depth > 0]
    if body and ast.get_docstring(node) is not None:
        del body[0]
    body = [line for line in body if line.depth > 0 or not _only_marks_a_place(line.text)]
    return Block(module, name, header, tuple(body))


def _only_marks_a_place(text: str) -> bool:
    return text in ("pass", "...") or text.startswith("raise NotImplementedError")


def span_of(node: Definition) -> tuple[int, int]:
    first = min([node.lineno, *(each.lineno for each in node.decorator_list)])
    if isinstance(node, ast.FunctionDef) or not (methods := syntax.methods(node)):
        return first, node.end_lineno or first
    return first, span_of(methods[0])[0] - 1


def _logical_lines(text: str) -> Iterator[Line]:
    rows = text.split("\n")
    depth, start, end = 0, None, (0, 0)
    margin = 1 if text[:1] in " \t" else 0
    for token in tokenize.generate_tokens(io.StringIO(f"{text}\n").readline):
        if token.type in (tokenize.INDENT, tokenize.DEDENT):
            depth += 1 if token.type == tokenize.INDENT else -1
        elif token.type == tokenize.NEWLINE and start:
            held = rows[start[0] - 1 : end[0]]
            held[-1] = held[-1][: end[1]]
            indentation = held[0][: start[1]]
            yield Line(depth - margin, "\n".join(row.removeprefix(indentation) for row in held))
            start = None
        elif token.type != tokenize.COMMENT and token.string.strip():
            start, end = start or token.start, token.end


def put_block(text: str, block: Block) -> str:
    """In place of the definition of its name; or else at the end of its class or file."""
    known, rows = definitions(text), text.split("\n")
    node, owner = known.get(block.name), known.get(block.name.partition(".")[0])
    outer = inner = ""
    if owner and owner.body[0].lineno > owner.lineno:
        inner = rows[owner.body[0].lineno - 1][: owner.body[0].col_offset]
    if "." in block.name:
        outer, inner = inner or INDENT, (inner or INDENT) + INDENT
    new = f"{textwrap.indent(block.header, outer)}\n{written(block.body, inner or INDENT)}"
    if node:
        first, last = span_of(node)
    else:
        last = owner.end_lineno or 0 if owner else len(rows)
        first = last + 1
    rows[first - 1 : last] = new.split("\n")
    return "\n".join(rows)
