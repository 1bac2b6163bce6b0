"""A diagram as text: each class hangs from its parent."""

from collections.abc import Iterator

from .model import Box, Diagram

NOTES_COLUMN = 44


def as_tree(diagram: Diagram) -> str:
    trees = ("\n".join(_lines(diagram, root, "", "")) for root in diagram.children(None))
    return "\n\n".join(trees)


def _lines(diagram: Diagram, box: Box, branch: str, margin: str) -> Iterator[str]:
    children = diagram.children(box)
    inside = margin + ("│ " if children else "  ")
    yield _row(f"{branch}class {box.heading}", box.where)
    for member, notes in box.rows():
        yield _row(inside + member.label, ", ".join(notes))
    if not box.rows():
        yield inside + ("(to do)" if box.is_todo else "(nothing of its own)")
    for child in children:
        fork, below = ("└── ", "    ") if child is children[-1] else ("├── ", "│   ")
        yield margin + "│"
        yield from _lines(diagram, child, margin + fork, margin + below)


def _row(text: str, note: str) -> str:
    return f"{text:<{NOTES_COLUMN}} {note}".rstrip()
