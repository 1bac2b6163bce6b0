"""A student's code beside the reference, one function at a time."""

import ast
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich import box
from rich.console import Console
from rich.syntax import Syntax
from rich.table import Table
from rich.text import Text

from ..course import Stage
from ..submission.compiling import parse_quietly
from .plain_text import harmless
from .prose import wrap
from .terminal import make_console

Definition = ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef
NARROWEST_FOR_COLUMNS = 100  # below this, most lines of code would be folded in two


@dataclass(frozen=True)
class Pair:
    path: str
    theirs: str
    reference: str


def print_comparison(stage: Stage, pairs: Sequence[Pair], is_whole: bool = True) -> None:
    console = make_console()
    console.print(
        Text("The reference is the course's own answer. Yours can differ and be right.\n")
    )
    for pair in pairs:
        console.print(Text(pair.path, "bold"))
        if console.width >= NARROWEST_FOR_COLUMNS:
            console.print(_columns(pair), soft_wrap=False)
        else:
            _print_in_turn(console, pair)
    if console.width < NARROWEST_FOR_COLUMNS:
        wider = f"A window {NARROWEST_FOR_COLUMNS} characters wide shows the two side by side.\n"
        console.print(Text(wider, "dim"))
    if stage.why and is_whole:  # it tells how the other tasks are done too
        console.print(Text("Why the reference is built this way", "bold"))
        console.print(Text("\n").join(wrap(stage.why, console.width, 2)))


def _columns(pair: Pair) -> Table:
    table = Table(box=box.SQUARE, expand=True, show_lines=True)
    for heading in ("Yours", "The reference"):
        table.add_column(heading, ratio=1, overflow="fold")
    for theirs, reference in _rows(pair):
        table.add_row(_coloured(theirs), _coloured(reference))
    return table


def _print_in_turn(console: Console, pair: Pair) -> None:
    for theirs, reference in _rows(pair):
        sides = {"Yours": theirs, "The reference": reference}
        for heading, code in ({"Both": theirs} if theirs == reference else sides).items():
            if code:
                console.print(Text(f"  {heading}", "dim"))
                console.print(_coloured(textwrap.indent(code, "    ")))
        console.print()


def _coloured(code: str) -> Text:
    text = Syntax("", "python", theme="ansi_dark").highlight(harmless(code).expandtabs(4))
    text.rstrip()
    text.no_wrap = None
    return text


def _rows(pair: Pair) -> Iterator[tuple[str, str]]:
    """The parts of both files, matched by name. A part that only one has faces a blank."""
    theirs, reference = _parts(pair.theirs), _parts(pair.reference)
    names = list(reference)
    position = 0
    for name in theirs:
        if name not in reference:
            names.insert(position, name)
        position = names.index(name) + 1
    for name in names:
        if theirs.get(name) or reference.get(name):
            yield theirs.get(name, ""), reference.get(name, "")


def _parts(text: str) -> dict[str, str]:
    """The file, cut before each class and function, less the docstrings that came with it."""
    if (tree := parse_quietly(text)) is None:
        return {"": text.strip()}
    definitions = list(_definitions(tree.body, ""))
    starts = {
        min(part.lineno for part in [node, *node.decorator_list]): name
        for name, node in definitions
    }
    skipped: set[int] = set()
    documented: list[ast.Module | Definition] = [tree, *(node for _, node in definitions)]
    for node in documented:
        if ast.get_docstring(node) is not None and len(node.body) > 1:
            first, last = node.body[0].lineno, node.body[0].end_lineno or 0
            if getattr(node, "lineno", 0) < first and last < node.body[1].lineno:
                skipped.update(range(first, last + 1))
    lines: dict[str, list[str]] = {}
    name = ""
    for number, line in enumerate(text.split("\n"), 1):
        name = starts.get(number, name)
        if number not in skipped:
            lines.setdefault(name, []).append(line)
    return {name: textwrap.dedent("\n".join(part)).strip("\n") for name, part in lines.items()}


def _definitions(body: list[ast.stmt], prefix: str) -> Iterator[tuple[str, Definition]]:
    for node in body:
        if isinstance(node, Definition):
            yield prefix + node.name, node
        if isinstance(node, ast.ClassDef):
            yield from _definitions(node.body, f"{prefix}{node.name}.")
