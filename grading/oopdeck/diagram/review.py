"""A review of a free design: its classes at a glance, and the remarks on it."""

import ast
from collections.abc import Iterator, Mapping, Sequence

from ..analysis.review import design_remarks
from ..analysis.syntax import parse
from ..course import Stage
from ..course.skeleton import SUPPLIED, unstarted_tasks
from ..submission import Problem, Source
from .from_source import read_modules
from .model import Box, Diagram

ALL_CLEAR = (
    "The review found no global state, no repeated questions about a kind, no pasted method, and "
    "no function or class that is very large. Can you say what each class is for, in one sentence?"
)


def review(
    sources: Mapping[str, Source], stage: Stage, advice: Sequence[Problem] = ()
) -> list[Problem]:
    """The diagram, the remarks, then `advice`. Files that are not begun are left out."""
    own = {
        f"{module.partition('.')[2]}.py": source
        for module, source in sources.items()
        if module.startswith(f"{stage.id}.") and source.module == module
    }
    left_out = {*SUPPLIED, *unstarted_tasks(stage, {n: s.text for n, s in own.items()}).values()}
    parsed = ((source, parse(source.text)) for n, source in own.items() if n not in left_out)
    trees = {source: tree for source, tree in parsed if tree.body}
    if not trees:
        return [*advice]
    try:
        diagram = read_modules(sources, [source.module for source in trees])
        remarks = [
            Problem(f"{source.path}:{line}", message)
            for source, tree in trees.items()
            for line, message in sorted(design_remarks(tree, source.path in _main_files(stage)))
        ]
        picture = _picture(diagram, trees)
    except (ValueError, RecursionError, MemoryError):  # it parses, but is too vast to walk
        return [*advice]
    remarks += advice
    if not picture:
        return remarks
    paragraphs = [f"Your design. `oopdeck diagram {stage.number}` draws it in full.", picture]
    if not remarks:
        paragraphs.append(ALL_CLEAR)
    return [Problem(stage.id, "\n\n".join(paragraphs)), *remarks]


def _main_files(stage: Stage) -> list[str]:
    return [f"{stage.id}/{name}" for name in stage.files]


def _picture(diagram: Diagram, trees: Mapping[Source, ast.Module]) -> str:
    """One line for each class: under its parent, and with the other classes that it names."""
    nodes = {
        f"{source.path}:{node.lineno}": node
        for source, tree in trees.items()
        for node in tree.body
        if isinstance(node, ast.ClassDef)
    }
    known = {box.name for box in diagram.boxes}

    def lines(box: Box, branch: str, margin: str) -> Iterator[str]:
        body = (part for node in nodes[box.where].body for part in ast.walk(node))
        used = sorted(known & {part.id for part in body if isinstance(part, ast.Name)} - {box.name})
        yield f"    {branch + box.heading:<32} {'uses ' if used else ''}{', '.join(used)}".rstrip()
        children = [child for child in diagram.children(box) if child.where in nodes]
        for child in children:
            fork, below = ("└── ", "    ") if child is children[-1] else ("├── ", "│   ")
            yield from lines(child, margin + fork, margin + below)

    drawn = [box for box in diagram.boxes if box.where in nodes]
    tops = [box for box in drawn if not (box.parents and box.parents[0] in drawn)]
    return "\n".join(line for box in tops for line in lines(box, "", ""))
