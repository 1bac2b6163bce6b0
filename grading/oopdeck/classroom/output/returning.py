"""feedback.zip: each page under the name that makes the LMS give it to that student alone."""

import re
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ...reports.class_rows import Row, who
from ..decisions.grade import Decision
from ..intake.canvas_names import readings
from ..intake.download import Download
from ..roster import Roster
from ..students import Seat
from .attachments import PAGE, attachment, rank
from .folder import FEEDBACK, FEEDBACK_ZIP, GROUPS_ZIP, OutputFolder

GROUP_NAME = re.compile(r"\b(?i:team|groupe?|pair|grupo|grupp[eo]|groep|[eé]quip[eo])(?![a-z])")
MOST_NAMED = 8
Returned = Sequence[tuple[Seat, Row]]


@dataclass
class Parcel:
    """One zip."""

    names: dict[str, str] = field(default_factory=dict)  # each entry's page, by its stem
    left_out: dict[str, list[Row]] = field(default_factory=lambda: defaultdict(list))  # by reason
    remarks: list[str] = field(default_factory=list)


def return_feedback(
    folder: OutputFolder,
    download: Download,
    roster: Roster | None,
    everybody: Returned,
    kept: Collection[str],
) -> list[str]:
    """Write the zip, and return what there is to say of it. `kept` stems keep another grade."""
    parcel, ready = Parcel(), []
    for seat, row in everybody:
        if row.doubts:
            parcel.left_out["flagged"].append(row)
        elif row.stem in kept:
            parcel.left_out["the roster keeps another grade"].append(row)
        else:
            ready.append((seat, row))
    lms = download.lms or ("Moodle" if roster and roster.is_worksheet else None)
    if lms == "Canvas":
        _for_canvas(parcel, everybody, ready)
    elif lms == "Moodle":
        moodle = _ForMoodle(download, roster)
        moodle.by_participant(parcel, ready)
        if (groups := moodle.by_group(everybody, ready)).names:
            _write(folder, GROUPS_ZIP, groups)
            parcel.remarks.append(
                f"This is group work. Upload {GROUPS_ZIP}, which has {len(groups.names)} of the "
                f"groups, first; and {FEEDBACK_ZIP} only if Moodle finds nobody in that."
            )
    else:
        parcel.names = {f"{row.stem}.html": row.stem for _, row in ready}
    _write(folder, FEEDBACK_ZIP, parcel, as_attachments=lms == "Canvas")
    return list(_describe(folder.folder / FEEDBACK_ZIP, parcel, lms))


def _for_canvas(parcel: Parcel, everybody: Returned, ready: Returned) -> None:
    """Canvas takes only the name of a file that the student uploaded, and each adds a comment.

    It shows a group's to every member, so that page has to be true of them all.
    """
    differing = {s.author for s, _ in everybody if s.partner and s.decision != Decision()}
    for seat, row in ready:
        uploads = seat.own.uploads if seat.own and seat.own.lms == "Canvas" else []
        names = [u.entry.name for u in uploads if any(r.order for r in readings(u.entry.name))]
        if seat in differing and not seat.real_name:
            parcel.left_out["it may be a group's, whose members' adjustments differ"].append(row)
        elif usable := [name for name in names if rank(name) is not None]:
            parcel.names[min(usable, key=lambda name: (rank(name), name))] = row.stem
        else:
            parcel.left_out["Canvas has no file of theirs that a page can answer"].append(row)


class _ForMoodle:
    """In group work, some releases take a number for a participant's, and others for a group's.

    So a number is used only if either way it leads to the page's owners, or nowhere.
    """

    def __init__(self, download: Download, roster: Roster | None) -> None:
        hand_ins = [hand_in for hand_in in download.hand_ins if hand_in.lms == "Moodle"]
        self._has_roster = roster is not None
        self._worksheet = roster if roster and roster.is_worksheet else None
        has_groups = self._worksheet and self._worksheet.layout.has_groups
        self._groups = {h.student.id: h for h in hand_ins} if has_groups else {}
        self._may_be_groups = any(GROUP_NAME.search(h.student.name) for h in hand_ins)
        # Before 4.1, Moodle both wrote and wanted one more underscore.
        is_old = any(u.entry.name.endswith("_file_") for h in hand_ins for u in h.uploads)
        self._ending = f"assignsubmission_file{'_' * is_old}/{PAGE}"

    def by_participant(self, parcel: Parcel, ready: Returned) -> None:
        for seat, row in ready:
            number = seat.student.id if seat.lms == "Moodle" else ""
            if self._worksheet:
                number = seat.person.id if seat.person else ""
            elif self._may_be_groups or (self._has_roster and not seat.person):
                parcel.left_out["it may be group work: give the worksheet as --roster"].append(row)
                continue
            if not number.isdecimal():
                parcel.left_out["no participant's number is known for them"].append(row)
            elif self._groups.get(number, seat.own) is not seat.own:
                parcel.left_out["their number is also another group's"].append(row)
            else:
                parcel.names[self._name(row.student.name, number)] = row.stem
        if parcel.names and not self._has_roster:
            parcel.remarks.append("If this was group work, first grade it with the worksheet.")

    def by_group(self, everybody: Returned, ready: Returned) -> Parcel:
        """Only the groups whose members all have the same page."""
        parcel, stems = Parcel(), {row.stem for _, row in ready}
        people = {person.id: person for person in self._worksheet.people} if self._worksheet else {}
        for number, hand_in in self._groups.items():
            members = [(seat, row) for seat, row in everybody if seat.own is hand_in and seat.group]
            kinds = {(seat.partner, seat.decision, row.stem in stems) for seat, row in members}
            for seat, row in members[:1]:
                is_safe = number not in people or people[number].group == seat.group
                if is_safe and kinds == {(None, seat.decision, True)}:
                    parcel.names[self._name(seat.group, number)] = row.stem
        return parcel

    def _name(self, name: str, number: str) -> str:
        plain = " ".join(re.sub(r"[\W_]+", " ", name).split())[:60] or "Student"
        return f"{plain}_{number}_{self._ending}"


def _write(folder: OutputFolder, path: str, parcel: Parcel, as_attachments: bool = False) -> None:
    """The same pages always give the same bytes."""
    with tempfile.TemporaryFile(dir=folder.state) as stream:
        with zipfile.ZipFile(stream, "w") as archive:
            for name, stem in parcel.names.items():
                content = (folder.folder / FEEDBACK / f"{stem}.html").read_bytes()
                content = attachment(name, content) if as_attachments else content
                is_packed = as_attachments and not rank(name)
                method = zipfile.ZIP_STORED if is_packed else zipfile.ZIP_DEFLATED
                archive.writestr(zipfile.ZipInfo(name), content, method, compresslevel=1)
        stream.seek(0)
        folder.write(path, iter(lambda: stream.read(2**20), b""))


def _describe(file: Path, parcel: Parcel, lms: str | None) -> Iterator[str]:
    if lms not in ("Canvas", "Moodle"):
        return
    yield f"{file} is ready to upload to {lms}, with feedback for {len(parcel.names)}."
    for reason, rows in parcel.left_out.items():
        more = f" and {len(rows) - MOST_NAMED} more" * (len(rows) > MOST_NAMED)
        yield f"  Not in it ({reason}): {'; '.join(map(who, rows[:MOST_NAMED]))}{more}"
    yield from (f"  {remark}" for remark in parcel.remarks)
