"""Two kinds of chart, each with its figures as text, so that a lesson needs no plotting code."""

import io
from collections.abc import Mapping
from itertools import cycle
from numbers import Real
from typing import TYPE_CHECKING, Any

from .errors import CellError
from .install import how_to_install
from .output import show_picture

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

PIXELS_PER_INCH, SHARPNESS = 90, 1.5
BLUE, INK = "#0072b2", "#111111"
CATEGORIES = ("#f5c26b", "#dcb3d0", "#a9d6f2", "#e4f3c4", "#8fd9c0", "#dddddd")
HEAT_RANGE = 0.65  # of the colour map: its darkest end would swallow the figures


def show_bars(bars: Mapping[Any, float], title: str, across: str = "", up: str = "") -> None:
    """Draw a bar for each key, with its value on top. `across` and `up` label the axes."""
    if not bars or not isinstance(bars, Mapping):
        raise CellError("There are no bars to draw: give a dictionary of labels and numbers.")
    for key, value in bars.items():
        if not isinstance(value, Real):
            raise CellError(f"The bar for {key!r} needs a number, and it has {value!r}.")
    labels, figures = [str(key) for key in bars], [f"{value:g}" for value in bars.values()]
    figure, axes = _new_chart(min(9, 3.5 + 0.8 * len(bars)), 3.5, title, across, up)
    drawn = axes.bar(range(len(bars)), list(bars.values()), color=BLUE)
    axes.bar_label(drawn, figures, padding=2)
    axes.set_xticks(range(len(bars)), labels, parse_math=False, size=10 if len(bars) < 12 else 8)
    axes.margins(x=0.01, y=0.12)
    axes.spines[["top", "right"]].set_visible(False)
    tallest = max(bars, key=lambda key: bars[key])
    alt = f"Bar chart: {title}. The tallest of {len(bars)} bars is {tallest}, at {bars[tallest]:g}."
    _show(figure, alt, [[across, up], *map(list, zip(labels, figures, strict=True))])


def show_grid(
    grid: Mapping[Any, Mapping[Any, Any]], title: str, across: str = "", down: str = ""
) -> None:
    """Draw `grid[row][column]`: numbers as a heat map, and anything else with a colour each.

    Every square also has its value written in it.
    """
    rows = list(grid.values()) if isinstance(grid, Mapping) else []
    if not any(rows) or not all(isinstance(row, Mapping) for row in rows):
        raise CellError("There is no grid to draw: give a dictionary of dictionaries.")
    columns = list(dict.fromkeys(column for row in rows for column in row))
    values = [[row.get(column, "") for column in columns] for row in grid.values()]
    texts = [[f"{v:g}" if isinstance(v, float) else str(v) for v in row] for row in values]
    longest = max(len(str(text)) for row in [columns, *texts] for text in row)
    width = max(5, 1.8 + len(columns) * (0.2 + 0.08 * longest))
    height = 1.5 + len(grid) * (0.45 if len(grid) < 8 else 0.23)
    figure, axes = _new_chart(width, height, title, across, down)
    axes.pcolormesh(_colours(values), edgecolors="white", linewidth=1)
    for y, row in enumerate(texts):
        for x, text in enumerate(row):
            axes.text(x + 0.5, y + 0.5, text, ha="center", va="center_baseline", parse_math=False)
    axes.set_xticks([x + 0.5 for x in range(len(columns))], map(str, columns), parse_math=False)
    axes.set_yticks([y + 0.5 for y in range(len(grid))], map(str, grid), parse_math=False)
    axes.invert_yaxis()
    axes.xaxis.tick_top()
    axes.xaxis.set_label_position("top")
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    alt = f"Grid of {len(grid)} rows and {len(columns)} columns: {title}. Its values follow."
    table = [[str(name), *row] for name, row in zip(grid, texts, strict=True)]
    _show(figure, alt, [["", *map(str, columns)], *table])


def _colours(values: list[list[Any]]) -> list[list[tuple[float, float, float]]]:
    from matplotlib import colormaps
    from matplotlib.colors import to_rgb

    every = [value for row in values for value in row]
    if all(isinstance(value, int | float) and not isinstance(value, bool) for value in every):
        low, spread = min(every), (max(every) - min(every)) or 1
        heat = colormaps["Oranges"]
        return [[to_rgb(heat(HEAT_RANGE * (v - low) / spread)) for v in row] for row in values]
    palette = dict(zip(sorted(set(map(str, every))), cycle(CATEGORIES)))
    return [[to_rgb(palette[str(value)]) for value in row] for row in values]


def _new_chart(width: float, height: float, title: str, x: str, y: str) -> "tuple[Figure, Axes]":
    try:
        from matplotlib.figure import Figure
        from matplotlib.layout_engine import ConstrainedLayoutEngine
    except ImportError:
        raise CellError(how_to_install("Charts need matplotlib")) from None
    # Its own white page keeps it legible in any theme.
    layout = ConstrainedLayoutEngine(w_pad=0.1, h_pad=0.1)
    figure = Figure(figsize=(width, height), layout=layout, facecolor="white")
    figure.suptitle(title, fontweight="bold", color=INK, parse_math=False)
    axes = figure.subplots()
    axes.set_xlabel(x, parse_math=False)
    axes.set_ylabel(y, parse_math=False)
    return figure, axes


def _show(figure: "Figure", alt: str, table: list[list[str]]) -> None:
    picture = io.BytesIO()
    figure.savefig(picture, dpi=PIXELS_PER_INCH * SHARPNESS, metadata={"Software": None})
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    text = "\n".join("  ".join(map(str.rjust, row, widths)) for row in table)
    show_picture(picture.getvalue(), alt, text, round(figure.get_figwidth() * PIXELS_PER_INCH))
