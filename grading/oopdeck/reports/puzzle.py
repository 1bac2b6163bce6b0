"""A puzzle at the terminal."""

import textwrap
from collections.abc import Sequence

from rich.text import Text

from ..course import Task
from ..puzzle.blocks import Block
from ..puzzle.model import Part, Placed, Puzzle
from .plain_text import harmless
from .quiz import paragraph, print_lines

HOW_TO_ANSWER = (
    "Type the numbers of the lines in order. Put one > before a number for each step that its "
    "line is indented inside the function. For example: 3 >1 2"
)


def typed(arrangement: Sequence[Placed]) -> str:
    return " ".join(f"{'>' * depth}{piece + 1}" for piece, depth in arrangement)


def _code(text: str, margin: str = "    ") -> Text:
    return Text(harmless(textwrap.indent(text, margin)), "cyan")


def print_opening(task: Task, puzzle: Puzzle) -> None:
    lines = [Text(harmless(task.marker), "bold")]
    lines += paragraph(f"{HOW_TO_ANSWER}\n\nFor help, type ? To stop, type quit")
    if puzzle.note:
        lines += [Text(), *paragraph(puzzle.note, style="yellow")]
    for addition in puzzle.additions:
        lines += [Text(), *paragraph(f"This is given. {addition}")]
    print_lines(lines)


def print_part(part: Part, number: int, count: int) -> None:
    title = f"Part {number} of {count}: {part.name}" if count > 1 else part.name
    lines = [Text(), Text(harmless(title), "bold blue"), _code(part.header), Text()]
    spare = len(part.pieces) - len(part.solution)
    wrong = {0: "", 1: " One of them is wrong: leave it out."}
    lines.append(
        Text(f"The lines.{wrong.get(spare, f' {spare} of them are wrong: leave those out.')}")
    )
    for position, piece in enumerate(part.pieces, start=1):
        lines.append(Text.assemble(f"{position:>4}  ", _code(piece, " " * 6)[6:]))
    if part.kept:
        lines += [Text(), Text(f"Your own code has these right, in this order: {typed(part.kept)}")]
    print_lines(lines)


def print_try(block: Block, fault: str) -> None:
    lines = [_code(block.text)]
    if fault:
        lines += paragraph(f"✗ {fault}", style="red")
    else:
        lines.append(Text("✓ Right: the checks pass.", "bold green"))
    print_lines(lines)


def print_ending(task: Task, puzzle: Puzzle, solved: Sequence[Block]) -> None:
    lines = [Text(), Text("Your files are not changed. Now write it there yourself:", "bold")]
    for addition in puzzle.additions:
        lines += [Text(), *paragraph(addition)]
    for block in solved:
        path = block.module.replace(".", "/")
        lines += [Text(), Text(harmless(f"{block.name}, in {path}.py:")), _code(block.text)]
    print_lines([*lines, Text(), Text(f"Then: oopdeck check {task.id}")])
