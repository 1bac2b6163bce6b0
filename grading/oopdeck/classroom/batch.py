"""`oopdeck grade`: from a download, through a runner, to the output folder."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from typing import Protocol

from ..course import Course
from ..errors import OopdeckError
from ..reports.class_page import ClassPage
from ..reports.class_rows import Row, Summary, who
from ..reports.gradebook import csv_text, gradebook
from ..reports.matches import matches_csv, summary_line
from ..result import Result
from .candidates import Candidate
from .class_list import ClassList, make_class_list
from .decisions.adjustments import Adjustments
from .decisions.outdated import is_timed_for_other_work, remember_shown
from .download import Download, open_download, refuse_to_write_among
from .flags import LateFlag
from .intake.hand_in import HandIn
from .intake.latest import take_in_latest
from .intake.work import Work
from .lms import FOLDERS
from .lms.feedback import Returning
from .marks import Marks
from .matching import Matcher
from .matching.earlier import SAVED_CODE, earlier_works, saved_code
from .output import folder as output
from .output.desk import make_desk
from .output.feedback_zips import return_feedback
from .output.history import RunHistory
from .output.records import identity, make_record, write_record
from .roster import Roster
from .running.cache import Cache
from .running.scheduler import Graded, Runner, Scheduler, Ungraded

Progress = Callable[[int, int], None]  # how many students are done, and how many there are


class ExtraReport(Protocol):
    """One more thing to write of the whole class."""

    def add(self, row: Row, result: Result, work: Work | None) -> None:
        """There is no work for a student who was not graded."""

    def write(self, folder: output.OutputFolder, rows: Sequence[Row]) -> list[str]:
        """Return what there is to say of it."""


def grade_class(
    course: Course,
    marks: Marks,
    source: Path,
    out: Path,
    jobs: int | None = None,
    roster: Roster | None = None,
    progress: Progress = lambda done, total: None,
    adjustments: Adjustments | None = None,
    *,
    folder_name: str = "",
    earlier: Sequence[Path] = (),
    unhurried: bool = False,
    forget: bool = False,
    runner: Runner | None = None,
    extra_reports: Sequence[ExtraReport] = (),
) -> Summary:
    """With no `runner`, the students' code runs in `jobs` processes.

    `folder_name` chooses one assignment, of a download that has a folder for each. `earlier` has
    other terms' work, to look for copies of.
    """
    with _open(course, marks, source, out, roster, adjustments, folder_name) as download:
        refuse_to_write_among(download, source, out)
        listed = make_class_list(course, marks, download, roster, adjustments, out)
        history, lines = listed.history, listed.remarks
        with (
            output.OutputFolder(out) as folder,
            ClassPage(marks.stages) as page,
            Matcher(course, marks.stages) as matcher,
        ):
            for term in earlier:
                for student, code in earlier_works(course, marks, term, folder_name):
                    matcher.add_earlier(student, term.resolve().name, code)
            applied, forgotten = _files_applied(out, marks, adjustments, forget)
            folder.record_run(is_finished=False, **applied)
            history.save(out)
            batch = _Batch(course, marks, folder, page, matcher, extra_reports, listed)
            # The workers end before the reports of the whole class, which need the most memory.
            with _running(course, marks, runner, jobs, unhurried) as running:
                cache = Cache(folder.state, course, marks, running.name)
                scheduler = Scheduler(course, marks.stages, running, cache)
                rows = batch.run(scheduler, 2 * running.size, progress)
            has_decisions = bool(adjustments or marks.late.percent or marks.criteria)
            table = gradebook(marks.stages, rows, has_decisions, marks.criterion_points)
            folder.write(output.GRADES, table)
            matches = matcher.find(rows, batch.teams())
            folder.write(output.MATCHES, matches_csv(matches))
            title = source.resolve().name
            desk = make_desk(marks, listed, rows)
            report_page = page.render(title, rows, download.passed_over, matches, desk)
            folder.write(output.REPORT, report_page)
            lines += _over_the_maximum(rows, marks)
            lines += batch.other_authors
            remarks, kept = _hand_back(folder, download, roster, listed.present, rows, history)
            lines += remarks
            if matches:
                lines.append(summary_line(matches, out / output.MATCHES))
            folder.write(SAVED_CODE, saved_code(matcher.code_by_row(rows)))
            for report in extra_reports:
                lines += report.write(folder, rows)
            if removed := folder.remove_stale():
                lines.append(
                    f"Removed {removed} files of an earlier run that this one has no use for."
                )
            remember_shown(history, [*listed.absent, *listed.present])
            history.runs += 1
            history.save(out)
            absent = [identity(candidate) for candidate in listed.absent]
            folder.record_run(
                is_finished=True, forgotten=forgotten, kept=kept, absent=absent, **applied
            )
    lines += forgotten
    lines += [f"You had edited a file, so it is kept as {file}" for file in folder.set_aside]
    files = out / output.REPORT, out / output.GRADES, out / output.FEEDBACK
    counts = marks.max_score, scheduler.reused
    return Summary(download.lms.name or None, rows, *counts, lines, *files, marks.assignment)


def works_to_run(
    course: Course,
    marks: Marks,
    source: Path,
    out: Path,
    roster: Roster | None = None,
    adjustments: Adjustments | None = None,
    folder_name: str = "",
) -> Iterator[Work]:
    """Each work that `grade_class` would give its runner, for a host that cannot wait for one."""
    with _open(course, marks, source, out, roster, adjustments, folder_name) as download:
        listed = make_class_list(course, marks, download, roster, adjustments, out)
        for hand_in in dict.fromkeys(candidate.author.own for candidate in listed.present):
            work = None
            with suppress(Exception):  # `grade_class` meets it again, and flags the student
                work = hand_in and take_in_latest(course, marks.stages, hand_in)
            if work:
                yield work


def _open(
    course: Course,
    marks: Marks,
    source: Path,
    out: Path,
    roster: Roster | None,
    adjustments: Adjustments | None,
    folder_name: str,
) -> AbstractContextManager[Download]:
    if source.resolve() == out.resolve():
        raise OopdeckError(f"{out} holds the submissions. Give --out another folder.")
    ours = [out, *(adjustments.files if adjustments else ()), *([roster.file] if roster else ())]
    resolved = [path.resolve() for path in ours]
    return open_download(course, source, resolved, roster, marks.assignment, folder_name)


def _running(
    course: Course, marks: Marks, runner: Runner | None, jobs: int | None, unhurried: bool
) -> AbstractContextManager[Runner]:
    if runner:
        return nullcontext(runner)
    from .running.pool import Pool, available_cores  # a browser has no processes

    return Pool(course, marks, jobs or available_cores(), unhurried)


def _files_applied(
    out: Path, marks: Marks, adjustments: Adjustments | None, forget: bool
) -> tuple[dict[str, str], list[str]]:
    """The files of decisions that this folder has had, and a warning for each that is left out."""
    before = {} if forget else output.read_run(out)
    applied, forgotten = {}, []
    for key, flag, files in (
        ("adjusted_by", "--adjust", ", ".join(map(str, adjustments.files)) if adjustments else ""),
        ("marked_by", "--marks", str(marks.file or "")),
    ):
        applied[key] = files or str(before.get(key) or "")
        if applied[key] and not files:
            forgotten.append(
                f"An earlier run applied {applied[key]}. The latest has no {flag}, and does not."
            )
    return applied, forgotten


def _over_the_maximum(rows: Sequence[Row], marks: Marks) -> Iterator[str]:
    for row in rows:
        if (row.total or 0) > marks.max_score:
            yield f"{who(row)} has {row.total}, which is over the maximum of {marks.max_score}."


def _hand_back(
    folder: output.OutputFolder,
    download: Download,
    roster: Roster | None,
    candidates: Sequence[Candidate],
    rows: Sequence[Row],
    history: RunHistory,
) -> tuple[list[str], list[str]]:
    """Write the files that go back to the LMS. Return remarks, and who keeps another grade."""
    lines, kept, lms = [], {}, download.lms
    if roster:
        filled = roster.fill(rows, [candidate.places for candidate in candidates])
        folder.write(output.FILLED_ROSTER, csv_text(filled.sheet))
        folder.write(output.UNMATCHED, csv_text(filled.unmatched))
        files = (folder.folder / name for name in (output.FILLED_ROSTER, output.UNMATCHED))
        lines, kept = filled.describe(*files), filled.kept
        if lms is FOLDERS and roster.lms.takes_feedback_by_roster and roster.has_ids_of(roster.lms):
            lms = roster.lms
    withheld = dict.fromkeys(kept, "the roster keeps another grade")
    withheld |= {row.stem: "not marked yet" for row in rows if row.unmarked}
    withheld |= {row.stem: "flagged" for row in rows if row.flags}
    everybody = list(zip(candidates, rows, strict=True))
    returning = Returning(everybody, withheld, download.labelled, roster)
    return lines + return_feedback(folder, lms, returning, history), list(kept.values())


class _Batch:
    """Each hand-in is graded once, and recorded for everybody who shares it."""

    def __init__(
        self,
        course: Course,
        marks: Marks,
        folder: output.OutputFolder,
        page: ClassPage,
        matcher: Matcher,
        extra_reports: Sequence[ExtraReport],
        listed: ClassList,
    ) -> None:
        self.other_authors: list[str] = []  # a line for each zip that names somebody else
        self._course = course
        self._marks = marks
        self._folder = folder
        self._page = page
        self._matcher = matcher
        self._extra_reports = extra_reports
        self._history = listed.history
        stems = output.file_stems([candidate.student for candidate in listed.present])
        self._stems = dict(zip(listed.present, stems, strict=True))
        self._rows: dict[Candidate, Row] = {}
        self._sharers: dict[HandIn | None, list[Candidate]] = defaultdict(list)
        for candidate in sorted(listed.present, key=lambda each: each.partner is not None):
            self._sharers[candidate.author.own].append(candidate)

    def run(self, scheduler: Scheduler, backlog: int, progress: Progress) -> list[Row]:
        self._record(self._sharers[None], None)
        hand_ins = [hand_in for hand_in in self._sharers if hand_in]
        progress(0, len(hand_ins))
        for done, outcome in enumerate(scheduler.each(hand_ins, backlog), 1):
            self._record(self._sharers[outcome.hand_in], outcome)
            progress(done, len(hand_ins))
        return [self._rows[candidate] for candidate in self._stems]

    def _record(self, candidates: Sequence[Candidate], outcome: Graded | Ungraded | None) -> None:
        for candidate in candidates:
            self._check_time(candidate)
            stem = self._stems[candidate]
            record = make_record(self._course, self._marks, candidate, stem, outcome)
            write_record(self._folder, self._marks, candidate, record)
            self._page.add(record.row, record.result, record.code)
            work = outcome.work if isinstance(outcome, Graded) else None
            for report in self._extra_reports:
                report.add(record.row, record.result, work)
            if candidate is candidates[0] and isinstance(outcome, Graded):
                self._matcher.add(record.row, record.result, record.code)
            if record.other_author:
                self.other_authors.append(f"{who(record.row)}: {record.other_author}")
            self._rows[candidate] = record.row

    def _check_time(self, candidate: Candidate) -> None:
        is_stale = is_timed_for_other_work(self._history, candidate)
        if is_stale and self._marks.late.percent and candidate.full_decision.days_late is None:
            doubt = LateFlag(
                "The work has changed, and its time in the roster has not. Export the roster "
                "again, or give `days_late`."
            )
            candidate.doubts.append(doubt)

    def teams(self) -> list[list[str]]:
        """Two submissions of one student's are not copies of each other."""
        by_person = defaultdict(list)
        for candidate, stem in self._stems.items():
            by_person[id(candidate.person or candidate)].append(stem)
        return [stems for stems in by_person.values() if len(stems) > 1]
