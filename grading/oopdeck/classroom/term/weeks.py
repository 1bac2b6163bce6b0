"""Reads the output folders of `oopdeck grade`, of this release or the first."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ...course.decoding import to_text
from ...errors import OopdeckError
from ...reports.term_table import Standing
from ...result import FORMAT
from ..lms import first_release_lms, named
from ..name_matching import is_anonymous
from ..output.folder import GRADES, RESULTS, UNMATCHED, is_edited, is_output_folder, read_run
from ..roster.filling import NO_SUBMISSION


@dataclass(frozen=True)
class Entry:
    """One student in one week."""

    names: tuple[str, ...]  # the best first; none in blind marking
    id: str
    id_kind: str  # the LMS, if the id is theirs all term; otherwise ""
    aliases: frozenset[str]
    standing: Standing | None  # None if they are on the roster, and handed nothing in


@dataclass(frozen=True)
class Week:
    folder: Path
    title: str
    max_score: int
    entries: list[Entry]
    remarks: list[str]


def read_weeks(folders: Sequence[Path]) -> list[Week]:
    for folder, count in Counter(folder.resolve() for folder in folders).items():
        if count > 1:
            raise OopdeckError(f"{folder} is given twice, and would count twice.")
    weeks = [_read_week(folder) for folder in folders]
    titles = Counter(week.title for week in weeks)
    return [replace(w, title=w.folder.as_posix()) if titles[w.title] > 1 else w for w in weeks]


def _read_week(folder: Path) -> Week:
    if not is_output_folder(folder):
        raise OopdeckError(f"{folder} is not a folder that `oopdeck grade --out` made.")
    if not (folder / GRADES).is_file() or read_run(folder).get("is_finished") is False:
        raise OopdeckError(f"The last run on {folder} has not finished. Run that `grade` again.")
    entries, titles, most = [], set(), 0
    for file in sorted((folder / RESULTS).glob("*.json")):
        if re.search(r"\.edited-\d+$", file.stem) or file.name.startswith("."):
            continue
        try:
            record = json.loads(file.read_bytes())
            if record["format"] != FORMAT:
                raise OopdeckError(f"{file} is from a newer oopdeck. Upgrade this one.")
            titles.add(record.get("assignment"))
            most = max(most, record["max_score"])
            if not record.get("superseded"):
                entries.append(_entry(record, _standing(record)))
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise OopdeckError(f"{file} is damaged. Run that `grade` again.") from error
    if not entries:
        raise OopdeckError(f"{folder / RESULTS} is empty. Run that `grade` again.")
    try:
        entries += [_entry(record, None) for record in _absent(folder, entries)]
    except (csv.Error, LookupError, TypeError, AttributeError) as error:
        raise OopdeckError(f"{folder} is damaged. Run that `grade` again.") from error
    title = next(filter(None, titles), folder.resolve().name)
    return Week(folder, title, most, entries, list(_decisions_left_out(folder)))


def _absent(folder: Path, present: Sequence[Entry]) -> list[dict[str, Any]]:
    """The rest of the roster. The first release listed them only in unmatched.csv."""
    run, file = read_run(folder), folder / UNMATCHED
    if "absent" in run or not file.is_file():
        return list(run.get("absent", ()))
    lms = Counter(entry.id_kind for entry in present).most_common(1)[0][0]
    rows = csv.reader(io.StringIO(to_text(file.read_bytes()), newline=""))
    return [
        {"student": row[0], "id": row[1] or row[0], "lms": lms if row[1] else ""}
        for row in rows
        if row[2:3] == [NO_SUBMISSION]
    ]


def _decisions_left_out(folder: Path) -> Iterator[str]:
    run = read_run(folder)
    yield from (f"{folder}: {warning}" for warning in run.get("forgotten", ()))
    if kept := run.get("kept"):
        yield (
            f"{folder}: the roster keeps another grade for {'; '.join(kept)}. This table has "
            "oopdeck's: to change that, give a `total` with --adjust."
        )
    if is_edited(folder, GRADES):
        advice = "make them with --adjust"
        yield f"{folder / GRADES} has been edited, and the edits are not here: {advice}."


def _standing(record: dict[str, Any]) -> Standing:
    total = record.get("total", record["score"] if record["stages"] else None)
    passed = {
        stage["id"]: {task["id"]: task["status"] == "passed" for task in stage["tasks"]}
        for stage in record["stages"]
    }
    is_final = record["standing"] == "graded"
    return Standing(total if is_final else None, record["standing"], record["late"], passed)


def _entry(record: dict[str, Any], standing: Standing | None) -> Entry:
    name, student_id = record["student"], record["id"]
    lms = record.get("lms", first_release_lms(name, student_id).name)
    names = dict.fromkeys(n for n in (record.get("name"), name) if n and not is_anonymous(n))
    aliases = frozenset(alias.casefold() for alias in record.get("aliases", ()))
    is_lasting = named(lms).has_lasting_ids and name != "anon"
    return Entry(tuple(names), student_id, lms if is_lasting else "", aliases, standing)
