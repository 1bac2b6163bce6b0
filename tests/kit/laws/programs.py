"""Correct programs, and slips to make in them. A program is the text of each file, by its path."""

import ast
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..corpus.entries import DESIGNS, SOLUTIONS, read_mistakes
from ..support import COURSE

FLIPPED = {ast.Lt: "<=", ast.LtE: "<", ast.Gt: ">=", ast.GtE: ">", ast.Eq: "!=", ast.NotEq: "=="}
FLIPPED |= {ast.In: "not in", ast.NotIn: "in", ast.Is: "is not", ast.IsNot: "is"}


class Edit(NamedTuple):
    file: str
    start: int
    end: int
    text: str


class Slip(NamedTuple):
    kind: str
    edits: tuple[Edit, ...]

    @property
    def stage(self):
        return COURSE.stage(self.edits[0].file.partition("/")[0])

    def overlaps(self, other):
        pairs = [(a, b) for a in self.edits for b in other.edits if a.file == b.file]
        return any(a.start <= b.end and b.start <= a.end for a, b in pairs)


@dataclass
class Base:
    name: str
    files: dict[str, str]
    written: list[Slip] = field(default_factory=list)  # mistakes that were written for it

    @property
    def stages(self):
        return [s for s in COURSE.stages if f"{s.id}/{s.files[0]}" in self.files]

    def having(self, slips):
        files = dict(self.files)
        for file, start, end, text in sorted((e for s in slips for e in s.edits), reverse=True):
            files[file] = files[file][:start] + text + files[file][end:]
        return files

    def add(self, kind, replacements):
        edits = []
        for file, old, new in replacements:
            start = self.files[file].index(old)
            edits.append(Edit(file, start, start + len(old), new))
        self.written.append(Slip(kind, tuple(edits)))

    def describe(self, slip):
        file, start, end, text = slip.edits[0]
        return f"{file}: {self.files[file][start:end][:90]!r} -> {text[:90]!r}"


def read_base(folder):
    paths = [f"{stage.id}/{name}" for stage in COURSE.stages for name in stage.files]
    files = {p: (folder / p).read_text(encoding="utf-8") for p in paths if (folder / p).is_file()}
    return Base(folder.name, files)


def own_bases(scratch):
    """The independent solutions; and for the optional stages, the reference and its variations."""
    bases = {folder.name: read_base(folder) for folder in SOLUTIONS}
    for mistake in read_mistakes():
        bases[mistake["base"]].add("written", [(mistake["file"], mistake["old"], mistake["new"])])
    optional = [read_base(COURSE.solutions)]
    for number, design in enumerate(each for each in DESIGNS if each.stage.optional):
        write(optional[0].files, folder := scratch / f"design-{number}")
        files = read_base(design.apply(folder)).files
        ids = [stage.id for stage in COURSE.with_foundations([design.stage])]
        optional.append(
            Base(repr(design), {p: t for p, t in files.items() if Path(p).parts[0] in ids})
        )
    return [*bases.values(), *optional]


def outside_bases(programs, drafts):
    """Each folder in `programs`, with the faults of the JSON files in `drafts`."""
    bases = {folder.name: read_base(folder) for folder in sorted(programs.iterdir())}
    for file in sorted(drafts.glob("*.json") if drafts else []):
        draft = json.loads(file.read_text(encoding="utf-8"))
        for fault in draft["faults"]:
            edits = [(edit["file"], edit["right"], edit["wrong"]) for edit in fault["edits"]]
            bases[draft["program"]].add(fault["kind"], edits)
    return list(bases.values())


def write(files, folder):
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")
    return folder


def made_slips(base, stage):
    """One small change at each place in the stage's functions where one can be made."""
    slips = []
    for file in (f"{stage.id}/{name}" for name in stage.files):
        text = base.files[file]
        functions = [n for n in ast.walk(ast.parse(text)) if isinstance(n, ast.FunctionDef)]
        lines = text.split("\n")
        for statement in (each for function in functions for each in function.body):
            strings = [n for n in ast.walk(statement) if isinstance(n, ast.JoinedStr)]
            inside = {part for string in strings for part in ast.walk(string)}
            for node in ast.walk(statement):
                for kind, new in _changes(node) if node not in inside else []:
                    start = _offset(lines, node.lineno, node.col_offset)
                    end = _offset(lines, node.end_lineno, node.end_col_offset)
                    slips.append(Slip(kind, (Edit(file, start, end, new),)))
    return slips


def _changes(node):
    if isinstance(node, ast.Assign | ast.AugAssign | ast.AnnAssign | ast.Raise):
        yield "a line left out", "pass"
    elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        yield "a call left out", "pass"
    elif isinstance(node, ast.Return) and node.value:
        yield "no return", f"print({ast.unparse(node.value)})"
    elif isinstance(node, ast.Compare) and len(node.ops) == 1:
        sides = ast.unparse(node.left), ast.unparse(node.comparators[0])
        yield "a comparison", f"({sides[0]}) {FLIPPED[type(node.ops[0])]} ({sides[1]})"
    elif isinstance(node, ast.Constant) and type(node.value) is int:
        yield "off by one", str(node.value + 1)
    elif isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "self":
        yield "a misspelt attribute", f"self.{node.attr}x"
        yield "no self", node.attr


def _offset(lines, line, column):
    before = lines[line - 1].encode("utf-8")[:column].decode("utf-8")
    return sum(len(each) + 1 for each in lines[: line - 1]) + len(before)
