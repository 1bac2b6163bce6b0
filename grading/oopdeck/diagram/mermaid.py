"""A diagram in Mermaid, which git hosts and JupyterLab draw from a Markdown file."""

import re
from collections import Counter

from .model import Box, Diagram


def as_mermaid(diagram: Diagram) -> str:
    lines = ["classDiagram", "    accTitle: Classes, their members and their parents"]
    names = Counter(box.name for box in diagram.boxes)
    # A class's name may be used twice, or be one of Mermaid's own words.
    ids = {box: f"c{number}" for number, box in enumerate(diagram.boxes, start=1)}
    for box in diagram.boxes:
        label = box.heading
        if names[box.name] > 1:
            label += f" in {box.where.partition('/')[0]}"
        lines.append(f'    class {ids[box]}["{_literal(label)}"] {{')
        lines += [f"        {line}" for line in _body(box)]
        lines.append("    }")
        lines += [f"    {ids[parent]} <|-- {ids[box]}" for parent in box.parents]
    return "\n".join(lines)


def _body(box: Box) -> list[str]:
    lines = ["<<to do>>"] if box.is_todo else []
    for member, notes in box.rows():
        visibility = "-" if member.name.startswith("_") and not member.name.endswith("__") else "+"
        joint = " " if member.kind == "method" else " : "  # Mermaid gives a method its colon
        note = joint + _literal(", ".join(notes)) if notes else ""
        lines.append(f"{visibility}{_literal(member.label)}{note}")
    return lines


def _literal(text: str) -> str:
    """Mermaid reads labels as Markdown, where __init__ would be a bold init."""
    return re.sub(r"[^\w (),]|(?<![^\W_])_|_(?![^\W_])", lambda found: f"#{ord(found[0])};", text)
