"""A diagram as a picture: a box for each class, and an arrow from each child to its parent."""

from collections.abc import Iterator
from dataclasses import dataclass
from html import escape

from .model import Box, Diagram

LETTER, SMALL_LETTER, LINE = 7.3, 6.1, 17  # widths in a monospaced font, and a row's height
PADDING, GAP, DROP = 8, 16, 30  # inside a box, between boxes, and between generations
PAGE_WIDTH = 900
INK, FAINT, HEADER, OVERRIDE = "#1a1a1a", "#555", "#dbe9f6", "#fff1c2"


@dataclass(frozen=True)
class _Area:
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def middle(self) -> float:
        return self.x + self.width / 2

    def touches(self, other: "_Area") -> bool:
        across = self.x < other.right + GAP and other.x < self.right + GAP
        return across and self.y < other.bottom + GAP and other.y < self.bottom + GAP


def as_svg(diagram: Diagram) -> str:
    places = _lay_out(diagram)
    width = max((area.right for area in places.values()), default=0) + GAP
    height = max((area.bottom for area in places.values()), default=0) + GAP
    parts = [_arrow(places[box], places[parent]) for box in places for parent in box.parents]
    parts += [part for box, area in places.items() for part in _box(box, area)]
    # Its own white page keeps it legible in any theme.
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
        f'viewBox="0 0 {width:.0f} {height:.0f}" font-size="12" fill="{INK}" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace">'
        f'<rect width="100%" height="100%" rx="6" fill="#fff"/>{"".join(parts)}</svg>'
    )


def _lay_out(diagram: Diagram) -> dict[Box, _Area]:
    """Put each family, the tallest first, in the highest free corner of the page."""
    families: list[_Area] = []
    places: dict[Box, _Area] = {}
    for root in sorted(diagram.children(None), key=lambda box: -_extent(diagram, box)[1]):
        width, height = _extent(diagram, root)
        corners = (
            _Area(x, y, width, height)
            for y in sorted([GAP, *(family.bottom + GAP for family in families)])
            for x in sorted([GAP, *(family.right + GAP for family in families)])
            if x == GAP or x + width <= PAGE_WIDTH
        )
        free = next(area for area in corners if not any(map(area.touches, families)))
        families.append(free)
        places.update(_place(diagram, root, free.x, free.y))
    return places


def _place(diagram: Diagram, box: Box, x: float, y: float) -> Iterator[tuple[Box, _Area]]:
    width, height = _size(box)
    room = _extent(diagram, box)[0]
    yield box, _Area(x + (room - width) / 2, y, width, height)
    widths = {child: _extent(diagram, child)[0] + GAP for child in diagram.children(box)}
    x += (room - sum(widths.values()) + GAP) / 2
    for child, step in widths.items():
        yield from _place(diagram, child, x, y + height + DROP)
        x += step


def _extent(diagram: Diagram, box: Box) -> tuple[float, float]:
    """The room that a class takes with all its descendants."""
    width, height = _size(box)
    below = [_extent(diagram, child) for child in diagram.children(box)]
    row = sum(across + GAP for across, _ in below) - GAP
    return max(width, row), height + max((down + DROP for _, down in below), default=0)


def _rows(box: Box) -> list[tuple[str, str]]:
    rows = [(member.label, ", ".join(notes)) for member, notes in box.rows()]
    return rows or [("", "to do" if box.is_todo else "nothing of its own")]


def _size(box: Box) -> tuple[float, float]:
    rows = [(box.heading, box.where.partition("/")[0]), *_rows(box)]
    width = max((len(label) + 2) * LETTER + len(note) * SMALL_LETTER for label, note in rows)
    return round(width) + 2 * PADDING, len(rows) * LINE + 2 * PADDING


def _box(box: Box, area: _Area) -> Iterator[str]:
    yield _band(area, area.y, area.height, "#fff")
    yield _band(area, area.y, LINE + PADDING, HEADER)
    yield _text(area, area.y + LINE, box.heading, box.where.partition("/")[0], "bold")
    for number, (label, note) in enumerate(_rows(box)):
        top = area.y + (number + 1) * LINE + 1.5 * PADDING
        if "overrides" in note:
            yield _band(area, top, LINE, OVERRIDE)
        yield _text(area, top + LINE - 5, label, note, "normal")
    yield _band(area, area.y, area.height, "none", outline=INK)


def _band(area: _Area, y: float, height: float, fill: str, outline: str = "none") -> str:
    return (
        f'<rect x="{area.x:g}" y="{y:g}" width="{area.width:g}" height="{height:g}" '
        f'fill="{fill}" stroke="{outline}"/>'
    )


def _text(area: _Area, y: float, label: str, note: str, weight: str) -> str:
    return (
        f'<text x="{area.x + PADDING:g}" y="{y:g}" font-weight="{weight}">{escape(label)}</text>'
        f'<text x="{area.right - PADDING:g}" y="{y:g}" text-anchor="end" font-size="10" '
        f'fill="{FAINT}">{escape(note)}</text>'
    )


def _arrow(child: _Area, parent: _Area) -> str:
    tip = f"{parent.middle:g} {parent.bottom:g}"
    route = f"M{child.middle:g} {child.y:g} v-9 H{parent.middle:g} L{tip}"
    return (
        f'<path d="{route}" fill="none" stroke="{INK}"/>'
        f'<path d="M{tip} l7 12 h-14 z" fill="#fff" stroke="{INK}"/>'
    )
