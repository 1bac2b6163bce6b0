"""feedback.zip, and zips of only the pages that a later run changed."""

import tempfile
import zipfile
from collections.abc import Iterator, Mapping

from ...reports.class_rows import who
from ..intake.archives import ARCHIVE
from ..lms import Lms
from ..lms.feedback import FeedbackZip, Returning
from .folder import CHANGED_ZIP, EARLIER_CHANGES, FEEDBACK, OutputFolder
from .history import RunHistory

MOST_NAMED = 8


def return_feedback(
    folder: OutputFolder, lms: Lms, returning: Returning, history: RunHistory
) -> list[str]:
    """Write the zips, and return what there is to say of them."""
    zips = lms.feedback_zips(returning)
    for feedback in zips:
        _write(folder, lms, feedback.path, feedback.entries)
    lines = list(_describe(folder, lms, zips[0])) if lms.takes_feedback_zip else []
    return lines + _write_changes(folder, lms, zips[0].entries, history)


def _write_changes(
    folder: OutputFolder, lms: Lms, entries: Mapping[str, str], history: RunHistory
) -> list[str]:
    """Nothing says which zips were uploaded, so each rerun's changes keep a zip of their own."""
    this_run = history.runs + 1
    by_run: dict[int, dict[str, str]] = {}
    for name, stem in entries.items():
        digest = folder.digest_of(f"{FEEDBACK}/{stem}.html")
        if history.pages.get(stem) != digest:
            history.pages[stem], history.changed_in[stem] = digest, this_run
        if history.changed_in[stem] > 1:
            by_run.setdefault(history.changed_in[stem], {})[name] = stem
    lines = []
    if changed := by_run.pop(this_run, None):
        _write(folder, lms, CHANGED_ZIP, changed)
        lines.append(
            f"If you have returned feedback already, use {folder.folder / CHANGED_ZIP}. It has "
            f"only the {len(changed)} whose page is new or changed since run {history.runs}."
        )
    for run, earlier in by_run.items():
        _write(folder, lms, f"{EARLIER_CHANGES}/{FEEDBACK}-run-{run}.zip", earlier)
    if by_run:
        lines.append(
            f"The pages that earlier reruns changed are in {folder.folder / EARLIER_CHANGES}, in "
            "case you have not returned them."
        )
    return lines


def _write(folder: OutputFolder, lms: Lms, path: str, entries: Mapping[str, str]) -> None:
    """The same pages always give the same bytes."""
    with tempfile.TemporaryFile(dir=folder.state) as stream:
        with zipfile.ZipFile(stream, "w") as archive:
            for name, stem in entries.items():
                page = (folder.folder / FEEDBACK / f"{stem}.html").read_bytes()
                method = zipfile.ZIP_STORED if ARCHIVE.search(name) else zipfile.ZIP_DEFLATED
                content = lms.feedback_file(name, page)
                archive.writestr(zipfile.ZipInfo(name), content, method, compresslevel=1)
        stream.seek(0)
        folder.write(path, iter(lambda: stream.read(2**20), b""))


def _describe(folder: OutputFolder, lms: Lms, feedback: FeedbackZip) -> Iterator[str]:
    file, count = folder.folder / feedback.path, len(feedback.entries)
    yield f"{file} is ready to upload to {lms.name}, with feedback for {count}."
    for reason, rows in feedback.left_out.items():
        names = "; ".join(map(who, rows[:MOST_NAMED]))
        if len(rows) > MOST_NAMED:
            names += f" and {len(rows) - MOST_NAMED} more"
        yield f"  Not in it ({reason}): {names}"
    for remark in feedback.remarks:
        yield f"  {remark}"
