"""A diagram as a picture: a box for each class, and an arrow from each child to its parent."""

from collections.abc import Iterator
from html import escape

from .layout import GAP, Area, extent, lay_out
from .model import Box, Diagram

LETTER, SMALL_LETTER, LINE = 7.9, 6.7, 18  # widths in a monospaced font, and a row's height
PADDING = 8
INK, FAINT, HEADER, OVERRIDE = "#1a1a1a", "#555", "#dbe9f6", "#fff1c2"


def as_svg(diagram: Diagram) -> str:
    places = lay_out(diagram, _size)
    width, height = (length + GAP for length in extent(places))
    parts = [_arrow(places[box], places[parent]) for box in places for parent in box.parents]
    parts += [part for box, area in places.items() for part in _box(box, area)]
    # Its own white page keeps it legible in any theme.
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
        f'viewBox="0 0 {width:.0f} {height:.0f}" font-size="13" fill="{INK}" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace">'
        f'<rect width="100%" height="100%" rx="6" fill="#fff"/>{"".join(parts)}</svg>'
    )


def _rows(box: Box) -> list[tuple[str, str]]:
    rows = [(member.label, ", ".join(notes)) for member, notes in box.rows()]
    return rows or [("", "to do" if box.is_todo else "nothing of its own")]


def _size(box: Box) -> tuple[float, float]:
    rows = [(box.heading, box.where.partition("/")[0]), *_rows(box)]
    width = max((len(label) + 2) * LETTER + len(note) * SMALL_LETTER for label, note in rows)
    return round(width) + 2 * PADDING, len(rows) * LINE + 2 * PADDING


def _box(box: Box, area: Area) -> Iterator[str]:
    yield _band(area, area.y, area.height, "#fff")
    yield _band(area, area.y, LINE + PADDING, HEADER)
    yield _text(area, area.y + LINE, box.heading, box.where.partition("/")[0], "bold")
    for number, (label, note) in enumerate(_rows(box)):
        top = area.y + (number + 1) * LINE + 1.5 * PADDING
        if "overrides" in note:
            yield _band(area, top, LINE, OVERRIDE)
        yield _text(area, top + LINE - 5, label, note, "normal")
    yield _band(area, area.y, area.height, "none", outline=INK)


def _band(area: Area, y: float, height: float, fill: str, outline: str = "none") -> str:
    return (
        f'<rect x="{area.x:g}" y="{y:g}" width="{area.width:g}" height="{height:g}" '
        f'fill="{fill}" stroke="{outline}"/>'
    )


def _text(area: Area, y: float, label: str, note: str, weight: str) -> str:
    return (
        f'<text x="{area.x + PADDING:g}" y="{y:g}" font-weight="{weight}">{escape(label)}</text>'
        f'<text x="{area.right - PADDING:g}" y="{y:g}" text-anchor="end" font-size="11" '
        f'fill="{FAINT}">{escape(note)}</text>'
    )


def _arrow(child: Area, parent: Area) -> str:
    tip = f"{parent.middle:g} {parent.bottom:g}"
    if child.trunk is None:
        route = f"M{child.middle:g} {child.y:g} v-9 H{parent.middle:g} L{tip}"
    else:  # it begins behind the child's box
        route = f"M{child.middle:g} {child.y + PADDING + 5:g} H{child.trunk:g} "
        route += f"V{parent.bottom + 21:g} H{parent.middle:g} L{tip}"
    return (
        f'<path d="{route}" fill="none" stroke="{INK}"/>'
        f'<path d="M{tip} l7 12 h-14 z" fill="#fff" stroke="{INK}"/>'
    )
