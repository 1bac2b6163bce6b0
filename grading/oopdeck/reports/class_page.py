"""report.html: the whole class, in one file that needs no network."""

import base64
import hashlib
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import mean, median

from markupsafe import Markup

from ..course import Stage
from ..result import Result
from .class_rows import Row, folded
from .pages import asset, environment
from .student_page import report_section

BANDS = 10  # and one more, for full marks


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

    def render(self, title: str, rows: Sequence[Row], passed_over: Sequence[str]) -> Iterator[str]:
        totals = [row.total for row in rows if row.total is not None]
        maximum = sum(stage.points for stage in self._stages)
        tasks = [task for stage in self._stages for task in stage.tasks]
        passes = Counter(n for row in rows for n, s in enumerate(row.statuses) if s == "passed")
        script = hashlib.sha256(asset("report.js").encode("utf-8")).digest()
        page = environment().get_template("report.html")
        stream = page.stream(
            title=title,
            rows=rows,
            stages=self._stages,
            tasks=tasks,
            maximum=maximum,
            totals=totals,
            median=f"{median(totals):g}" if totals else "–",
            mean=f"{mean(totals):.1f}" if totals else "–",
            bands=_bands(totals, maximum),
            pass_rates=[100 * passes[n] // max(1, len(totals)) for n in range(len(tasks))],
            misconceptions=_misconceptions(rows, [task.id for task in tasks]),
            passed_over=passed_over,
            section=self._section,
            folded=folded,
            script_hash=base64.b64encode(script).decode("ascii"),
        )
        stream.enable_buffering(200)
        return stream

    def _section(self, row: Row) -> Markup:
        start, length = self._places[row.stem]
        self._spool.seek(start)
        return Markup(self._spool.read(length).decode("utf-8"))


def _bands(totals: Sequence[int], maximum: int) -> list[Band]:
    counts = Counter(BANDS * total // maximum for total in totals)
    bands = []
    for band in range(BANDS + 1):
        # The scores that fall in this tenth. With few points to give, there may be none.
        low, high = (-(-edge * maximum // BANDS) for edge in (band, band + 1))
        high = min(high - 1, maximum)
        if low <= high:
            bands.append(Band(f"{low}–{high}" if low < high else str(low), counts[band]))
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
