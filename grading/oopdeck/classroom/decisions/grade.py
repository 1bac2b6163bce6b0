"""From what the checks gave to the final grade, a step at a time."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from ...reports.class_rows import LOOKED_AT, LineComment, Row, Step
from ...reports.points import rounded
from .late import Lateness


@dataclass(frozen=True)
class Decision:
    """All that the adjustments file says of one student."""

    total: float | None = None
    adds: tuple[float, ...] = ()
    extension: float | None = None
    accept: bool = False
    comments: tuple[str, ...] = ()
    days_late: float | None = None
    use: tuple[str, ...] = ()  # of rival files, those to grade
    marks: tuple[tuple[str, float], ...] = ()  # for each criterion that is marked
    line_comments: tuple[LineComment, ...] = ()
    staff_notes: tuple[str, ...] = ()

    @property
    def has_comments(self) -> bool:
        return bool(self.comments or self.line_comments)

    @property
    def as_shown(self) -> "Decision":
        """The part of it that the student's page shows."""
        return replace(self, staff_notes=())

    @property
    def releases(self) -> bool:
        return self.accept or self.total is not None

    def on_top_of(self, shared: "Decision") -> "Decision":
        """A partner's own decision, after the one about the work that they share.

        Comments and notes stay with the student whom they are about.
        """
        has_total = self.total is not None
        return replace(
            self,
            total=self.total if has_total else shared.total,
            adds=self.adds if has_total else shared.adds + self.adds,
            extension=shared.extension if self.extension is None else self.extension,
            accept=self.accept or shared.accept,
            days_late=shared.days_late if self.days_late is None else self.days_late,
            use=tuple(dict.fromkeys(shared.use + self.use)),
            marks=tuple(dict(shared.marks + self.marks).items()),
        )


def decided(row: Row, lateness: Lateness, decision: Decision, criteria: Mapping[str, int]) -> Row:
    """`criteria` has the most points for each, by its name."""
    doubts, remarks = row.doubts, row.remarks
    settled: tuple[str, ...] = ()
    if lateness.doubt and row.scores:
        doubts = (*doubts, lateness.doubt)
    if doubts and (decision.total is not None or (decision.accept and row.scores)):
        settled, doubts = doubts, ()
        remarks = (f"{LOOKED_AT} {' '.join(settled)}", *remarks)
    elif doubts and decision.accept:
        doubts = (*doubts, "There is no score to accept, so the adjustment needs a total.")
    marks, unmarked = dict(decision.marks), []
    if row.scores and decision.total is None:
        unmarked = [name for name in criteria if name not in marks]
    steps = list(_marked_steps(row.raw, marks, criteria))
    if unmarked:
        doubts = (*doubts, f"Not marked yet: {', '.join(unmarked)}.")
    elif row.scores or decision.total is not None:
        steps += _adjusted_steps(steps[-1].total, lateness, decision)
    else:
        steps = []
    return replace(
        row,
        student=replace(row.student, late=lateness.is_late),
        doubts=doubts,
        settled=settled,
        remarks=remarks,
        steps=tuple(steps),
        marks=marks,
        unmarked=tuple(unmarked),
        comment="\n".join(decision.comments),
        line_comments=decision.line_comments,
    )


def _marked_steps(
    total: float | None, marks: Mapping[str, float], criteria: Mapping[str, int]
) -> Iterator[Step]:
    yield Step("Score from the checks", "", total)
    for name, most in criteria.items():
        if total is not None and name in marks:
            total = rounded(total + marks[name])
            yield Step(f"{name}, out of {most}", f"+{marks[name]}", total)


def _adjusted_steps(total: float | None, lateness: Lateness, decision: Decision) -> Iterator[Step]:
    if total is not None and lateness.reason:
        penalty = rounded(total * lateness.percent / 100)
        share = f", so {lateness.percent:g}% of {total} comes off" if lateness.percent else ""
        total = rounded(total - penalty)
        yield Step(lateness.reason + share, _signed(-penalty), total)
    if decision.total is not None:
        total = decision.total
        yield Step("Set by the instructor", "", total)
    assert total is not None
    for points in decision.adds:
        total = rounded(total + points)
        label = "Added by the instructor" if points > 0 else "Taken off by the instructor"
        yield Step(label, _signed(points), total)
    if total < 0:
        yield Step("A grade is never below 0", _signed(-total), 0)


def _signed(points: float) -> str:
    return f"+{points}" if points > 0 else str(points)
