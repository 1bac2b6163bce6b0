"""A program of the corpus: the reference, with a few edits."""

import ast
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
    """`diagnosis` is the misconception that must be named, or None if none may be."""
    return Program(title, *edits, diagnosis=diagnosis)
