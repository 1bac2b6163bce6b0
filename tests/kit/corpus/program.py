"""A program of the corpus: the reference, with a few edits."""

import ast
import difflib
import textwrap
from dataclasses import dataclass

from ..support import COURSE, edit, student_file


@dataclass(frozen=True)
class Swap:
    """Replaces the one occurrence of `old` in a file."""

    file: str
    old: str
    new: str

    def apply(self, code):
        edit(code, self.file, self.old, self.new)


@dataclass(frozen=True)
class Define:
    """Replaces a function, a `Class.method` or a class with `source`; or adds it, if it is new."""

    file: str
    name: str
    source: str

    def apply(self, code):
        file = student_file(code, self.file)
        lines = file.read_text(encoding="utf-8").splitlines()
        node = ast.parse("\n".join(lines))
        for part in self.name.split("."):
            parent = node
            node = next((n for n in parent.body if getattr(n, "name", None) == part), None)
        last = (node or parent.body[-1]).end_lineno
        first = min(n.lineno for n in [node, *node.decorator_list]) if node else last + 1
        indent = "    " * self.name.count(".")
        lines[first - 1 : last] = textwrap.indent(textwrap.dedent(self.source), indent).split("\n")
        file.write_text("\n".join(lines) + "\n", encoding="utf-8")


def remove(file, name):
    return Define(file, name, "")


class Program:
    def __init__(self, title, *edits, diagnosis=None):
        self.title = title
        self.edits = edits
        self.diagnosis = diagnosis
        self.stage = next(stage for stage in COURSE.stages if edits[0].file in stage.files)

    def apply(self, code):
        for each in self.edits:
            each.apply(code)
        return code

    def __repr__(self):
        return f"{self.stage.id}: {self.title}"


def mistake(title, diagnosis, *edits):
    """A wrong program. `diagnosis` is what it should be told, or None if it may be told nothing.

    Any other diagnosis will do as well, so long as it points at an edited line.
    """
    return Program(title, *edits, diagnosis=diagnosis)


def faulty_lines(code, stage):
    """The places, as "s1_deck/card.py:7", where the stage under `code` differs from the reference.

    Where lines are only missing, all of the function or class that lacks them counts.
    """
    places = set()
    for name in stage.files:
        right = (stage.solution / name).read_text(encoding="utf-8").splitlines()
        text = (code / stage.id / name).read_text(encoding="utf-8")
        written = text.splitlines()
        changes = difflib.SequenceMatcher(None, right, written, autojunk=False).get_opcodes()
        for change, _, _, start, end in changes:
            is_gap = not "".join(written[start:end]).strip()
            lines = _around(text, start) if is_gap else range(start + 1, end + 1)
            lines = {*lines, *(n for line in lines for n in _governed_by(text, line))}
            places.update(f"{stage.id}/{name}:{line}" for line in lines if change != "equal")
    return places


def _governed_by(text, line):
    """The lines under an `if`: a wrong test and a wrongly placed step may be one and the same."""
    tests = [n for n in ast.walk(ast.parse(text)) if isinstance(n, ast.If) and n.lineno == line]
    return range(line, tests[0].body[-1].end_lineno + 1) if tests else ()


def _around(text, line):
    """The lines of the innermost definitions on either side of a gap, and their classes' headers."""
    lines = {line, line + 1}
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            if node.lineno - 2 <= line <= node.end_lineno + 1:
                last = node.end_lineno if isinstance(node, ast.FunctionDef) else node.lineno
                lines.update(range(node.lineno, last + 1))
    return lines
