"""`oopdeck grade`: from a download, through the workers, to the output folder."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from ..course import Course
from ..errors import OopdeckError
from ..reports.class_page import ClassPage
from ..reports.class_rows import Row, Summary, who
from ..reports.gradebook import csv_text, gradebook
from ..reports.matches import matches_csv, summary_line
from .decisions.adjustments import Adjustments
from .decisions.assign import apply_adjustments
from .decisions.grade import Decision
from .intake.download import Download, open_download, refuse_to_write_among
from .marks import Marks
from .matching import Matcher
from .output import folder as output
from .output.records import identity, make_record, write_record
from .output.returning import return_feedback
from .roster import Roster
from .running.cache import Cache
from .running.marking import Marked, Marking, Unmarked
from .running.pool import Pool, available_cores
from .students import Seat, check_times, seat_everybody, settle_rivals

Progress = Callable[[int, int], None]  # how many students are done, and how many there are


def grade_class(
    course: Course,
    marks: Marks,
    source: Path,
    out: Path,
    jobs: int | None = None,
    roster: Roster | None = None,
    progress: Progress = lambda done, total: None,
    adjustments: Adjustments | None = None,
) -> Summary:
    if source.resolve() == out.resolve():
        raise OopdeckError(f"{out} holds the submissions. Give --out another folder.")
    ours = [out.resolve(), *(given.file.resolve() for given in (roster, adjustments) if given)]
    jobs = jobs or available_cores()
    with open_download(course, source, ours, roster.canvas_names if roster else None) as download:
        refuse_to_write_among(download, source, out)
        seats, absent, lines = _seats(download, marks, roster, adjustments)
        with (
            output.OutputFolder(out) as folder,
            ClassPage(marks.stages) as page,
            Matcher(course, marks.stages) as matcher,
        ):
            applied, forgotten = _files_applied(out, marks, adjustments)
            folder.record_run(is_finished=False, **applied)
            batch = _Batch(course, marks, folder, page, matcher, seats)
            # The workers end before the reports of the whole class, which need the most memory.
            with Pool(course, marks.stage_ids, jobs) as pool:
                marking = Marking(course, marks.stages, pool, Cache(folder.state, course, marks))
                rows = batch.run(marking, 2 * jobs, progress)
            has_decisions = bool(adjustments or marks.late.percent)
            folder.write(output.GRADES, gradebook(marks.stages, rows, has_decisions))
            matches = matcher.find(rows, batch.teams())
            folder.write(output.MATCHES, matches_csv(matches))
            title = source.resolve().name
            folder.write(output.REPORT, page.render(title, rows, download.passed_over, matches))
            lines += _over_the_maximum(rows, marks)
            remarks, kept = _hand_back(folder, download, roster, seats, rows)
            lines += remarks
            lines += [summary_line(matches, out / output.MATCHES)] if matches else []
            if removed := folder.remove_stale():
                lines.append(
                    f"Removed {removed} files of an earlier run that this one has no use for."
                )
            missing = [identity(seat) for seat in absent]
            folder.record_run(
                is_finished=True, forgotten=forgotten, kept=kept, absent=missing, **applied
            )
    lines += forgotten
    lines += [f"You had edited a file, so it is kept as {file}" for file in folder.set_aside]
    files = out / output.REPORT, out / output.GRADES, out / output.FEEDBACK
    counts = marks.max_score, marking.reused
    return Summary(download.lms, rows, *counts, lines, *files, marks.assignment)


def _files_applied(
    out: Path, marks: Marks, adjustments: Adjustments | None
) -> tuple[dict[str, str], list[str]]:
    """The files of decisions that this folder has had, and a warning for each that is left out."""
    before, applied, forgotten = output.read_run(out), {}, []
    for key, flag, file in (
        ("adjusted_by", "--adjust", adjustments.file if adjustments else None),
        ("marked_by", "--marks", marks.file),
    ):
        applied[key] = str(file or before.get(key) or "")
        if applied[key] and not file:
            forgotten.append(
                f"An earlier run applied {applied[key]}. The latest has no {flag}, and does not."
            )
    return applied, forgotten


def _seats(
    download: Download, marks: Marks, roster: Roster | None, adjustments: Adjustments | None
) -> tuple[list[Seat], list[Seat], list[str]]:
    """Whoever gets a row, the rest of the roster, and what to say before anyone is graded."""
    lines = [f"Passed over, as nobody's work: {name}" for name in download.passed_over]
    everybody, seats = seat_everybody(download.hand_ins, roster), []
    if adjustments:
        lines += apply_adjustments(adjustments, everybody, has_roster=bool(roster))
        lines += adjustments.remarks
    for seat in everybody:
        if seat.author.own or seat.decision.total is not None:
            seats.append(seat)
        elif seat.decision != Decision():
            lines.append(f"{seat.name} handed nothing in, so only a `total` can give them a grade.")
    settle_rivals(seats)
    lines += check_times(seats, marks.late)
    claimed = {place for seat in seats for place in seat.places}
    absent = [seat for seat in everybody if seat.places and claimed.isdisjoint(seat.places)]
    return sorted(seats, key=lambda seat: seat.student.sort_key), absent, lines


def _over_the_maximum(rows: Sequence[Row], marks: Marks) -> Iterator[str]:
    for row in rows:
        if (row.total or 0) > marks.max_score:
            yield f"{who(row)} has {row.total}, which is over the maximum of {marks.max_score}."


def _hand_back(
    folder: output.OutputFolder,
    download: Download,
    roster: Roster | None,
    seats: Sequence[Seat],
    rows: Sequence[Row],
) -> tuple[list[str], list[str]]:
    """Write the files that go back to the LMS. Return remarks, and who keeps another grade."""
    lines, kept = [], {}
    if roster:
        filled = roster.fill_places(rows, [seat.places for seat in seats])
        folder.write(output.FILLED_ROSTER, csv_text(filled.sheet))
        folder.write(output.UNMATCHED, csv_text(filled.unmatched))
        files = (folder.folder / name for name in (output.FILLED_ROSTER, output.UNMATCHED))
        lines, kept = filled.describe(*files), filled.kept
    everybody = list(zip(seats, rows, strict=True))
    lines += return_feedback(folder, download, roster, everybody, kept)
    return lines, list(kept.values())


class _Batch:
    """Each hand-in is graded once, and recorded for everybody who shares it."""

    def __init__(
        self,
        course: Course,
        marks: Marks,
        folder: output.OutputFolder,
        page: ClassPage,
        matcher: Matcher,
        seats: Sequence[Seat],
    ) -> None:
        self._course = course
        self._marks = marks
        self._folder = folder
        self._page = page
        self._matcher = matcher
        self._stems = dict(zip(seats, output.file_stems([s.student for s in seats]), strict=True))
        self._rows: dict[Seat, Row] = {}
        self._sharers: dict[int, list[Seat]] = defaultdict(list)  # by the hand-in's identity
        for seat in sorted(seats, key=lambda seat: seat.partner is not None):
            self._sharers[id(seat.author.own)].append(seat)

    def run(self, marking: Marking, backlog: int, progress: Progress) -> list[Row]:
        self._record(self._sharers.pop(id(None), []), None)
        hand_ins = [hand_in for first, *_ in self._sharers.values() if (hand_in := first.own)]
        progress(0, len(hand_ins))
        for done, outcome in enumerate(marking.each(hand_ins, backlog), 1):
            self._record(self._sharers[id(outcome.hand_in)], outcome)
            progress(done, len(hand_ins))
        return [self._rows[seat] for seat in self._stems]

    def _record(self, seats: Sequence[Seat], outcome: Marked | Unmarked | None) -> None:
        for seat in seats:
            record = make_record(self._course, self._marks, seat, self._stems[seat], outcome)
            write_record(self._folder, self._marks, seat, record)
            self._page.add(record.row, record.result, record.code)
            if seat is seats[0] and isinstance(outcome, Marked):
                self._matcher.add(record.row, record.result, record.code)
            self._rows[seat] = record.row

    def teams(self) -> list[list[str]]:
        """Two submissions of one student's are not copies of each other."""
        by_person = defaultdict(list)
        for seat, stem in self._stems.items():
            by_person[id(seat.person or seat)].append(stem)
        return [stems for stems in by_person.values() if len(stems) > 1]
