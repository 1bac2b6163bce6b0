"""report.html: the whole class, in one file that needs no network."""

import io
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import mean, median
from typing import Any

from markupsafe import Markup

from ..course import Stage
from ..result import Result
from .class_rows import Row
from .matches import Match
from .packed_pages import bundles
from .pages import STATUS_MARKS, environment
from .script import report_script, script_hash
from .student_page import report_section

BANDS = 10  # and one more, for full marks
CHUNK = 2**16


@dataclass(frozen=True)
class Band:
    label: str
    count: int


@dataclass(frozen=True)
class SharedMisconception:
    name: str
    example: str
    tasks: list[str]
    rows: list[Row]


@dataclass(frozen=True)
class Desk:
    data: dict[str, Any]  # for the page's script
    absent: list[Row]  # those on the roster who handed nothing in


class ClassPage:
    """Use it in a `with` block. Each student's section waits on disk until the page is written."""

    def __init__(self, stages: Sequence[Stage]) -> None:
        self._stages = stages
        self._spool = tempfile.TemporaryFile()
        self._places: dict[str, tuple[int, int]] = {}

    def __enter__(self) -> "ClassPage":
        return self

    def __exit__(self, *_: object) -> None:
        self._spool.close()

    def add(self, row: Row, result: Result, code: dict[str, str]) -> None:
        section = report_section(row, result, code).encode("utf-8", "replace")
        self._places[row.stem] = self._spool.tell(), len(section)
        self._spool.write(section)

    def render(
        self,
        title: str,
        rows: Sequence[Row],
        passed_over: Sequence[str],
        matches: Sequence[Match],
        desk: Desk,
    ) -> Iterator[str]:
        # Until the hand marks are in, only the checks' scores can be compared.
        awaits_marks = any(row.unmarked for row in rows)
        scores = (row.raw if awaits_marks else row.total for row in rows)
        totals = [score for score in scores if score is not None]
        maximum = desk.data["checkPoints" if awaits_marks else "maximum"]
        checked = sum(bool(row.statuses) for row in rows)
        tasks = [task for stage in self._stages for task in stage.tasks]
        passes = Counter(n for row in rows for n, s in enumerate(row.statuses) if s == "passed")
        page = environment().get_template("report.html")
        stream = page.generate(
            title=title,
            rows=list(rows),
            desk=desk,
            awaits_marks=awaits_marks,
            stages=self._stages,
            tasks=tasks,
            maximum=maximum,
            totals=totals,
            median=f"{median(totals):g}" if totals else "–",
            mean=f"{mean(totals):.1f}" if totals else "–",
            bands=_bands(totals, maximum),
            pass_rates=[100 * passes[n] // max(1, checked) for n in range(len(tasks))],
            misconceptions=_misconceptions(rows, [task.id for task in tasks]),
            passed_over=passed_over,
            matches=matches,
            cells=_cells,
            bundles=bundles(self._pieces(rows, matches)),
            script=report_script(),
            script_hash=script_hash(),
        )
        return _in_chunks(stream)

    def _pieces(self, rows: Sequence[Row], matches: Sequence[Match]) -> Iterator[tuple[str, str]]:
        """What the page's dialog can show, by the address of each."""
        for row in rows:
            start, length = self._places[row.stem]
            self._spool.seek(start)
            yield f"student-{row.stem}", self._spool.read(length).decode("utf-8")
        side_by_side = environment().get_template("match.html")
        for number, match in enumerate(matches, 1):
            yield f"match-{number}", side_by_side.render(match=match)


def _cells(statuses: Iterable[str]) -> Markup:
    """Most cells are passes, so those have no class."""
    return Markup(
        "".join(
            f"<td{'' if status == 'passed' else f' class={status}'}>{STATUS_MARKS[status]}"
            for status in statuses
        )
    )


def _in_chunks(parts: Iterable[str]) -> Iterator[str]:
    """Few enough to be written quickly, and small enough to be held in memory."""
    chunk = io.StringIO()
    for part in parts:
        chunk.write(part)
        if chunk.tell() > CHUNK:
            yield chunk.getvalue()
            chunk = io.StringIO()
    yield chunk.getvalue()


def _bands(totals: Sequence[float], maximum: int) -> list[Band]:
    counts = Counter(int(BANDS * min(max(total, 0), maximum) // maximum) for total in totals)
    bands = []
    for band in range(BANDS + 1):
        # The scores that fall in this tenth. With few points to give, there may be no whole one.
        low, high = (-(-edge * maximum // BANDS) for edge in (band, band + 1))
        high = min(high - 1, maximum)
        if low <= high or counts[band]:
            single = str(low) if low == high else f"{band * maximum / BANDS:g}"
            bands.append(Band(f"{low}–{high}" if low < high else single, counts[band]))
    return bands


def _misconceptions(rows: Sequence[Row], task_ids: list[str]) -> list[SharedMisconception]:
    """The most common first."""
    holders: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        for name in row.misconceptions:
            holders[name].append(row)
    shared = []
    for name, its_rows in sorted(holders.items(), key=lambda pair: (-len(pair[1]), pair[0])):
        own = [row.misconceptions[name] for row in its_rows]
        example = Counter(each.diagnosis for each in own).most_common(1)[0][0]
        tasks = {task for each in own for task in each.tasks}
        shared.append(
            SharedMisconception(name, example, sorted(tasks, key=task_ids.index), its_rows)
        )
    return shared
