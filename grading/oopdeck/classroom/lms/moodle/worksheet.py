"""Moodle's grading worksheet, in any language, and its gradebook export."""

import re
from dataclasses import replace
from pathlib import Path

from ....errors import OopdeckError
from ...spreadsheet import Sheet, read_number, tidy
from .. import export
from ..export import Layout, Target, position
from .status import read_statuses

PARTICIPANT = re.compile(r"([^\W\d][^\d,;\t|]*)(\d+)")  # "Participant 5123", in any language
GROUP = "group grupo gruppe groupe gruppo groep grup grupp grupa ryhmä skupina группа".split()
NO = "no nein non não nee nej nei ei nie ne нет όχι hayır いいえ 否 아니오 false".split()
STATUS = "status estado statut stato estat staat stan stav tila durum статус состояние 状态".split()
DATE = re.compile(r"-?|.*\b20\d\d\b.*\d[:.h]\d\d.*|\d\d?[./-]\d\d?[./-]\d+,? \d.*")
LOCKED = "Moodle says that this grade cannot be changed: it is locked, or overridden."


def read_worksheet(file: Path, sheet: Sheet, target: Target) -> Layout:
    wanted = target.column
    if position(sheet, "scale") is not None:
        raise OopdeckError(f"{file}: this assignment is graded on a scale. Set it to points.")
    is_english = position(sheet, "identifier") is not None
    column = position(sheet, tidy(wanted or "grade"))
    if column is None and not wanted and not is_english:
        column = _grade_column(sheet)
    if column is None:
        raise export.no_such_column(file, wanted or "Grade", sheet.header)
    at = _english_columns(sheet) if is_english else _translated_columns(sheet, column)
    if column in at.values():
        raise export.no_such_column(file, sheet.header[column], ["Grade"] if is_english else [])
    at["grade"] = column
    rows = [
        {role: "" if n is None else row[n].strip() for role, n in at.items()} for row in sheet.rows
    ]
    statuses = read_statuses(rows, has_status=at["status"] is not None)
    people, prefix = [], ""
    for row, cells, status in zip(sheet.rows, rows, statuses, strict=True):
        found = PARTICIPANT.fullmatch(cells["identifier"])
        prefix = found[1].strip() if found else prefix
        out_of = export.read_maximum(file, cells["maximum"])
        person = export.read_person(sheet, row, found[2] if found else "", out_of)
        addresses = [cell.strip() for cell in row[:column] if re.fullmatch(r" ?\S+@\S+ ?", cell)]
        person = replace(
            person,
            name=person.name or cells["name"],
            aliases=person.aliases or export.with_logins(addresses),
            obstacle=LOCKED if tidy(cells["can change"]) in NO else "",
            group=cells["group"],
            status=status,
        )
        people.append(person)
    if len({person.out_of for person in people if person.id}) > 1:
        title = sheet.header[at["maximum"] or 0]
        raise OopdeckError(f"{file}: {title} is not the same on every row.")
    return Layout(
        [sheet.header],
        people,
        column,
        comments=at["comments"],
        students_columns=tuple(n for n in (at["name"], at["typed"]) if n is not None),
        anonymous=prefix,
        has_groups=at["group"] is not None,
    )


def _english_columns(sheet: Sheet) -> dict[str, int | None]:
    titles = {
        "identifier": "identifier",
        "name": "full name",
        "status": "status",
        "due": "due date",
        "group": "group",
        "maximum": "maximum grade",
        "can change": "grade can be changed",
        "submitted": "last modified (submission)",
        "typed": "online text",
        "comments": "feedback comments",
    }
    return {role: position(sheet, title) for role, title in titles.items()}


def _translated_columns(sheet: Sheet, grade: int) -> dict[str, int | None]:
    """By the places that Moodle gives them. Each "Last modified (…)" has brackets."""
    width = len(sheet.header)
    times = [n for n in range(grade + 1, width) if re.search(r"[)）]$", sheet.header[n])]
    group = position(sheet, *GROUP)
    status, due = _status_and_due_columns(sheet, grade if group is None else min(grade, group))
    dates = 0 if due is None else 3
    has_names = grade - dates - (group is not None) > 2  # blind marking has none
    places = {
        "identifier": 0,
        "name": 1 if has_names else None,
        "status": status,
        "due": due,
        "group": group,
        "maximum": grade + 1,
        "can change": grade + 2 if grade + 2 not in times else None,
        "submitted": times[0] if len(times) > 1 else None,
        "typed": times[0] + 1 if len(times) > 1 and times[0] + 1 < times[1] else None,
        "comments": times[-1] + 1 if times else None,
    }
    return {role: n if n is not None and n < width else None for role, n in places.items()}


def _status_and_due_columns(sheet: Sheet, end: int) -> tuple[int | None, int | None]:
    """With overrides, three dates follow the status: open from, due, and cut-off."""
    columns = [[cell.strip() for cell in cells] for cells in zip(*sheet.rows, strict=True)]
    due = None
    for start in range(2, min(end, len(columns)) - 2):
        three = columns[start : start + 3]
        is_dated = any(len(cell) > 1 for cell in three[1])
        if is_dated and all(DATE.fullmatch(cell) for cells in three for cell in cells):
            due, end = start + 1, start
    status = position(sheet, *STATUS)
    if status is None and 2 <= end <= len(columns):
        is_address = any("@" in cell for cell in columns[end - 1])
        is_name = end == 2 and len(set(columns[1])) == len(sheet.rows)
        status = None if is_address or is_name else end - 1
    return status, due


def _grade_column(sheet: Sheet) -> int | None:
    """The grade comes before its maximum, and that before a yes or a no."""
    columns = list(zip(*sheet.rows, strict=True))
    found = [
        n
        for n in range(2, len(columns) - 2)
        if all(not cell.strip() or read_number(cell) is not None for cell in columns[n])
        and len(set(columns[n + 1])) == 1
        and read_number(columns[n + 1][0])
        and all(cell.strip().isalpha() for cell in columns[n + 2])
    ]
    return found[0] if len(found) == 1 else None


def read_gradebook(file: Path, sheet: Sheet, target: Target) -> Layout:
    known = export.NAMES + export.ALIASES
    items = [n for n, title in enumerate(sheet.header) if tidy(title) not in known]
    people = [export.read_person(sheet, row, "", None) for row in sheet.rows]
    if target.column:
        column = export.choose_column(file, sheet, target, items, sheet.rows)
    else:  # an empty column, such as Department, need not be for grades
        named = export.columns_called(sheet, target.assignment, items)
        column = named[0] if len(named) == 1 else None
    if column is None:
        return Layout([sheet.header], people, export.add_column(sheet), is_new_column=True)
    return Layout([sheet.header], people, column)
