"""One student's failures beside their code: their feedback page, and their part of the report."""

from collections.abc import Iterator
from difflib import unified_diff
from functools import lru_cache, partial
from itertools import groupby

from markupsafe import Markup

from ..diagram import as_svg, as_tree, read_modules
from ..result import CheckResult, Result, StageResult, TaskResult
from ..submission import Source
from .class_rows import Row
from .excerpts import Listing, excerpts, listing_of, whole
from .pages import STATUS_MARKS, STATUS_WORDS, environment
from .plain_text import harmless
from .points import rounded

LINES_BEFORE_A_COMMENT = 3
MOST_CLASSES_DRAWN = 80
# The row, the result and the text. Both pages have it, and it is the slow part of each.
_latest: list[tuple[Row, Result, Markup]] = []


def feedback_page(row: Row, result: Result, code: dict[str, str]) -> str:
    return (
        environment()
        .get_template("feedback.html")
        .render(
            row=row,
            result=result,
            findings=_findings(row, result, code),
            commented=list(_commented_lines(row, code)),
            listings=[whole(path, text) for path, text in code.items()],
        )
    )


def report_section(row: Row, result: Result, code: dict[str, str]) -> str:
    """The files of the stages that count come first, and then those that they build on."""
    counted = {stage.id for stage in result.stages}
    listings = [whole(path, text) for path, text in code.items()]
    own = [each for each in listings if each.path.partition("/")[0] in counted] or listings
    drawing, tree = _diagram(code)
    return (
        environment()
        .get_template("desk_work.html")
        .render(
            row=row,
            findings=_findings(row, result, code),
            own=own,
            others=[each for each in listings if each not in own],
            differences=list(_differences(row)),
            drawing=drawing,
            tree=tree,
        )
    )


def _commented_lines(row: Row, code: dict[str, str]) -> Iterator[tuple[str, Listing | None, str]]:
    """Each place, the lines that lead up to it, and what the instructor wrote there."""
    in_order = sorted(row.line_comments, key=lambda comment: (comment.path, comment.line))
    for (path, number), comments in groupby(in_order, lambda each: (each.path, each.line)):
        named_so = [each for each in code if each.endswith(f"/{path}")]
        if path not in code and len(named_so) == 1:
            path = named_so[0]
        lines = code.get(path, "").split("\n")
        listing = None
        if path in code and number <= len(lines):
            span = range(max(1, number - LINES_BEFORE_A_COMMENT), number + 1)
            listing = listing_of(path, lines, span, frozenset([number]))
        yield f"{path}, line {number}", listing, "\n".join(each.text for each in comments)


def _differences(row: Row) -> Iterator[Listing]:
    """How each file that could be the same one differs from the first."""
    for first, *others in row.rivals:
        for other in others:
            texts = (whole(p, row.rival_code.get(p, "")).lines for p in (first, other))
            lines = unified_diff(next(texts), next(texts), first, other, lineterm="")
            yield Listing(f"How {other} differs from {first}", 1, list(lines))


def _diagram(code: dict[str, str]) -> tuple[Markup, str]:
    """As a picture, with a line of markup for each part, and as text."""
    sources = {}
    for path, text in code.items():
        module = path.removesuffix(".py").replace("/", ".")
        sources[module] = Source(module, path, path, text)
    try:
        diagram = read_modules(sources, [m for m in sources if "class" in sources[m].text])
        if not 0 < len(diagram.boxes) <= MOST_CLASSES_DRAWN:
            return Markup(), ""
        return Markup(harmless(as_svg(diagram)).replace("><", ">\n<")), as_tree(diagram)
    except RecursionError:  # one student's code must not cost the class its report
        return Markup(), ""


def _findings(row: Row, result: Result, code: dict[str, str]) -> Markup:
    for known_row, known_result, text in _latest:
        if known_row is row and known_result is result:
            return text
    tasks = (task.id for stage in result.stages for task in stage.tasks)
    html = (
        environment()
        .get_template("findings.html")
        .render(
            row=row,
            result=result,
            excerpts=partial(excerpts, code),
            failures=_failures,
            earned=dict(zip(tasks, map(rounded, row.points), strict=False)),
            share=_share,
            task_item=_task_item,
            carried=_carried,
        )
    )
    _latest[:] = [(row, result, Markup(html))]
    return Markup(html)


@lru_cache(maxsize=512)  # a class has few different ones, and a page has dozens
def _task_item(task: TaskResult, points: float, share: str) -> Markup:
    words = harmless(f"{STATUS_MARKS[task.status]} {task.id} {task.title}")
    return Markup('<li class="{}" title="{}">{} <b>{}/{}</b>{}</li>').format(
        task.status, STATUS_WORDS[task.status], words, points, task.max_score, share
    )


def _share(stage: StageResult, task: TaskResult) -> str:
    passes = [check.status == "passed" for check in stage.checks if check.task == task.id]
    return "" if all(passes) else f" ({sum(passes)} of {len(passes)} checks)"


def _carried(stage: StageResult) -> dict[str, list[str]]:
    """For each faulty task, those that were marked with it put right."""
    carried: dict[str, list[str]] = {}
    for task in stage.tasks:
        if task.carried:
            carried.setdefault(task.carried, []).append(task.id)
    return carried


def _failures(stage: StageResult, task: TaskResult) -> list[CheckResult]:
    """One that has a diagnosis teaches the most, so it comes first."""
    return sorted(stage.failures(task), key=lambda check: not check.diagnosis)
