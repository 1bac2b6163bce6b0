"""Where each box of a diagram goes, so that the picture fits a page without being shrunk."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from .model import Box, Diagram

GAP, DROP = 16, 30  # between boxes, and between generations
PAGE_WIDTH = 780  # a notebook's column on a laptop, with the list of files open
Size = Callable[[Box], tuple[float, float]]


@dataclass(frozen=True)
class Area:
    x: float
    y: float
    width: float
    height: float
    trunk: float | None = None  # where the line to its parent runs, if that is beside it

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def middle(self) -> float:
        return self.x + self.width / 2

    def moved(self, x: float, y: float) -> "Area":
        trunk = None if self.trunk is None else self.trunk + x
        return Area(self.x + x, self.y + y, self.width, self.height, trunk)

    def touches(self, other: "Area") -> bool:
        across = self.x < other.right + GAP and other.x < self.right + GAP
        return across and self.y < other.bottom + GAP and other.y < self.bottom + GAP


Places = dict[Box, Area]


def lay_out(diagram: Diagram, size: Size) -> Places:
    """Put each family, the tallest first, in the highest free corner of the page."""
    taken: list[Area] = []
    places: Places = {}
    families = [_family(diagram, root, size) for root in diagram.children(None)]
    for family in sorted(families, key=lambda family: -extent(family)[1]):
        width, height = extent(family)
        corners = (
            Area(x, y, width, height)
            for y in sorted([GAP, *(area.bottom + GAP for area in taken)])
            for x in sorted([GAP, *(area.right + GAP for area in taken)])
            if x == GAP or x + width + GAP <= PAGE_WIDTH
        )
        taken.append(next(area for area in corners if not any(map(area.touches, taken))))
        places |= _moved(family, taken[-1].x, taken[-1].y)
    return places


def extent(places: Places) -> tuple[float, float]:
    areas = places.values()
    return max((a.right for a in areas), default=0), max((a.bottom for a in areas), default=0)


def _family(diagram: Diagram, box: Box, size: Size) -> Places:
    """A class above its descendants, from the corner (0, 0), in the first shape that fits."""
    width, height = size(box)
    children = {child: _family(diagram, child, size) for child in diagram.children(box)}
    shapes = []
    for below in _row(children), _columns(children, (-1, 1)), _columns(children, (1,)):
        family = {box: Area(-width / 2, 0, width, height), **_moved(dict(below), 0, height + DROP)}
        shapes.append(_moved(family, -min(area.x for area in family.values()), 0))
        if extent(shapes[-1])[0] + 2 * GAP <= PAGE_WIDTH:
            break
    return min(shapes, key=lambda shape: extent(shape)[0])


def _row(children: dict[Box, Places]) -> Iterator[tuple[Box, Area]]:
    """Side by side, centred on x = 0."""
    x = (GAP - sum(extent(family)[0] + GAP for family in children.values())) / 2
    for family in children.values():
        yield from _moved(family, x, 0).items()
        x += extent(family)[0] + GAP


def _columns(children: dict[Box, Places], sides: tuple[int, ...]) -> Iterator[tuple[Box, Area]]:
    """One below another, on the left (-1) or the right (1) of a trunk at x = 0."""
    depths = dict.fromkeys(sides, 0.0)
    for child, family in children.items():
        side = min(sides, key=lambda side: depths[side])
        width, height = extent(family)
        placed = _moved(family, GAP if side > 0 else -GAP - width, depths[side])
        yield from (placed | {child: replace(placed[child], trunk=0)}).items()
        depths[side] += height + GAP


def _moved(places: Places, x: float, y: float) -> Places:
    return {box: area.moved(x, y) for box, area in places.items()}
