"""feedback.zip: each page under the name that makes the LMS give it to that student alone."""

import re
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ...reports.class_rows import Row, who
from ..intake.canvas_names import readings
from ..intake.download import Download
from ..roster import Roster
from ..seats import Seat
from .attachments import PAGE, attachment, rank
from .folder import FEEDBACK, FEEDBACK_ZIP, GROUPS_ZIP, OutputFolder

GROUP_NAME = re.compile(r"(?i)\b(team|group|pair|grup+[eo]?|groupe|groep|[eé]quip[eo])(?![a-z])")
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
    worksheet = roster if roster and roster.is_worksheet else None
    lms = download.lms or ("Moodle" if worksheet else None)
    if lms == "Canvas":
        _for_canvas(parcel, ready)
    elif lms == "Moodle":
        groups = _for_moodle(parcel, ready, download, worksheet, everybody)
        if groups.names:
            _write(folder, GROUPS_ZIP, groups)
    else:
        parcel.names = {f"{row.stem}.html": row.stem for _, row in ready}
    _write(folder, FEEDBACK_ZIP, parcel, as_attachments=lms == "Canvas")
    return list(_describe(folder.folder / FEEDBACK_ZIP, parcel, lms))


def _for_canvas(parcel: Parcel, ready: Returned) -> None:
    """Canvas takes only the name of a file that the student uploaded, and each adds a comment."""
    for seat, row in ready:
        uploads = seat.own.uploads if seat.own and seat.own.lms == "Canvas" else []
        names = [u.entry.name for u in uploads if any(r.order for r in readings(u.entry.name))]
        if usable := [name for name in names if rank(name) is not None]:
            parcel.names[min(usable, key=lambda name: (rank(name), name))] = row.stem
        else:
            parcel.left_out["Canvas has no file of theirs that a page can answer"].append(row)


def _for_moodle(
    parcel: Parcel, ready: Returned, download: Download, worksheet: Roster | None, all: Returned
) -> Parcel:
    """Return the parcel by groups.

    In group work, some releases of Moodle look a number up among the participants, and later ones
    among the groups. So a number is used only if both would lead to the page's owners, or nowhere.
    """
    hand_ins = [hand_in for hand_in in download.hand_ins if hand_in.lms == "Moodle"]
    is_old = any(u.entry.name.endswith("_file_") for h in hand_ins for u in h.uploads)
    groups = {seat.own.student.id: seat.own for seat, _ in all if seat.group and seat.own}
    may_be_groups = any(GROUP_NAME.search(hand_in.student.name) for hand_in in hand_ins)
    for seat, row in ready:
        number = seat.student.id if seat.lms == "Moodle" else ""
        if worksheet:
            number = seat.person.id if seat.person else ""
        if not worksheet and may_be_groups:
            parcel.left_out["this looks like group work, so give the worksheet as --roster"].append(
                row
            )
        elif not number.isdecimal():
            parcel.left_out["no participant's number is known for them"].append(row)
        elif groups.get(number, seat.own) is not seat.own:
            parcel.left_out["their number is also another group's"].append(row)
        else:
            parcel.names[_moodle_name(row.student.name, number, is_old)] = row.stem
    if not worksheet and parcel.names:
        parcel.remarks.append(
            "If this was group work, grade it with the worksheet as --roster first."
        )
    by_groups = Parcel()
    people = {person.id: person for person in worksheet.people} if worksheet else {}
    for number, hand_in in groups.items():
        members = [(seat, row) for seat, row in all if seat.own is hand_in]
        (first, row), stems = members[0], {row.stem for _, row in ready}
        is_shared = {(s.partner, s.decision, r.stem in stems) for s, r in members}
        namesake = people.get(number)
        if is_shared == {(None, first.decision, True)} and (
            not namesake or namesake.group == first.group
        ):
            by_groups.names[_moodle_name(first.group, number, is_old)] = row.stem
    if by_groups.names:
        parcel.remarks.append(
            f"This is group work. Upload {GROUPS_ZIP} ({len(by_groups.names)} of {len(groups)} "
            f"groups) first, and {FEEDBACK_ZIP} only if Moodle finds nobody in it."
        )
    return by_groups


def _moodle_name(name: str, number: str, is_old: bool) -> str:
    plain = " ".join(re.sub(r"[\W_]+", " ", name).split())[:60] or "Student"
    return f"{plain}_{number}_assignsubmission_file{'_' * is_old}/{PAGE}"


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
