"""A stage's check result, under a cell."""

from html import escape

from rich.text import Text

from ..course import find_course
from ..grader import Grader
from ..reports.terminal import make_console, next_step, render_result
from ..workspace.locate import require_workspace
from .errors import with_plain_errors
from .output import EDGES, show, waiting

WIDTH = 88
COLOURS = {
    "green": f"var(--jp-success-color1, {EDGES['good']})",
    "red": f"var(--jp-error-color1, {EDGES['bad']})",
}


@with_plain_errors
def show_check(stage: str | int) -> None:
    """Grade one of your stages, as `oopdeck check` does. This is never the reference."""
    course = find_course()
    wanted = [course.stage(str(stage))]
    workspace = require_workspace(course)
    with waiting(f"Checking your stage {wanted[0].number}…"), Grader(course, wanted) as grader:
        result = grader.grade(workspace, label="stages")
        page = Text("\n").join(
            [render_result(result, WIDTH), Text(next_step(course, result), "bold")]
        )
        show(page.plain, f'<pre style="white-space: pre-wrap">{_as_html(page)}</pre>')


def _as_html(page: Text) -> str:
    """Rich's own export fixes every colour for one background, and a notebook has two."""
    spans = []
    for text, style, _ in page.render(make_console()):
        rules = ["font-weight: bold"] if style and style.bold else []
        if style and style.color and style.color.name in COLOURS:
            rules.append(f"color: {COLOURS[style.color.name]}")
        spans.append(f'<span style="{"; ".join(rules)}">{escape(text)}</span>')
    return "".join(spans)
