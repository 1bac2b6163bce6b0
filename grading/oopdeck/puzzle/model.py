"""A puzzle as data, and how it is made and judged from the process that holds the grades."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from ..course import Stage, Task
from ..engine.grading import Grading
from ..errors import OopdeckError
from ..submission import read_reference
from .blocks import Block, Line, put_block


class Placed(NamedTuple):
    piece: int  # its position in the part's `pieces`
    depth: int


@dataclass(frozen=True)
class Part:
    """One function of a task."""

    module: str
    name: str
    header: str
    pieces: list[str]  # shuffled, with the wrong ones among them
    kept: list[Placed]  # what the student's own attempt has right, in order
    solution: list[Placed]  # one of the arrangements that pass

    def block(self, arrangement: Sequence[Placed]) -> Block:
        body = tuple(Line(depth, self.pieces[piece]) for piece, depth in arrangement)
        return Block(self.module, self.name, self.header, body)


@dataclass(frozen=True)
class Puzzle:
    stage: str
    task: str
    parts: list[Part]
    additions: list[str]  # what the file needs beside them, such as an import
    note: str
    texts: dict[str, str]  # the stage's modules, with every part solved
    on_the_reference: bool  # for the earlier stages

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Puzzle":
        parts = []
        for part in data["parts"]:
            placed = {key: [Placed(*each) for each in part[key]] for key in ("kept", "solution")}
            parts.append(Part(**part | placed))
        return replace(cls(**data), parts=parts)


def make_puzzle(grader: Grading, folder: Path, stage: Stage, task: Task, seed: int = 0) -> Puzzle:
    stage.require_shown()
    reference = {m: source.text for m, source in read_reference(grader.course, stage).items()}
    foundations = grader.course.foundations(stage)
    borrows = bool(foundations) and all(each.has_reference for each in foundations)
    borrows = borrows and not grader.grade(folder, foundations, quick=True).passed
    # Their own attempt may end the process, so the second try leaves it out.
    for keeps_the_attempt in (True, False):
        build = partial(_call, "building.build", task, reference, seed, keeps_the_attempt)
        if (made := grader.call(folder, stage, build, borrows)) is not None:
            break
    if not made:
        raise OopdeckError(
            f"Task {task.id} has no lines to put in order. For help with it: oopdeck hint {task.id}"
        )
    return Puzzle.from_json(made | {"on_the_reference": borrows})


def what_is_wrong(
    grader: Grading, folder: Path, puzzle: Puzzle, part: Part, arrangement: Sequence[Placed]
) -> str:
    """Empty if the task's checks pass with the lines arranged so."""
    if fault := _fault_of_form(part, arrangement):
        return fault
    text = put_block(puzzle.texts[part.module], part.block(arrangement))
    judge = partial(_call, "judging.judge", puzzle.task, puzzle.texts | {part.module: text})
    stage = grader.course.stage(puzzle.stage)
    verdict = grader.call(folder, stage, judge, puzzle.on_the_reference)
    return "This code had to be stopped." if verdict is None else str(verdict)


def _fault_of_form(part: Part, arrangement: Sequence[Placed]) -> str:
    pieces = [piece for piece, _ in arrangement]
    if not pieces:
        return "Choose at least one line."
    if len(set(pieces)) < len(pieces) or not set(pieces) <= set(range(len(part.pieces))):
        return "Use only the lines that are given, and each at most once."
    above = None
    for line in [*part.block(arrangement).body, Line(0, "")]:
        if above and above.text.endswith(":") and line.depth != above.depth + 1:
            return f"`{above.text}` opens a block. The next line must be indented one step more."
        if not (above and above.text.endswith(":")) and line.depth > (above.depth if above else 0):
            return f"`{line.text}` is indented too far. Indent only under a line that ends in `:`."
        above = line
    return ""


def _call(name: str, *arguments: Any) -> object:
    """Imports a function only where it is to run."""
    module, _, function = name.partition(".")
    return getattr(import_module(f".{module}", __package__), function)(*arguments)
