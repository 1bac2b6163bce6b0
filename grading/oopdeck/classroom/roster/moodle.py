"""Moodle's grading worksheet, in any language, and its gradebook export."""

import re
from dataclasses import replace
from pathlib import Path

from ...errors import OopdeckError
from ..spreadsheet import Sheet, read_number, tidy
from ..times import read_time
from . import layout
from .layout import Layout, position

PARTICIPANT = re.compile(r"([^\W\d][^\d,;\t|]*)(\d+)")  # "Participant 5123", in any language
GROUP = "group grupo gruppe groupe gruppo groep grup grupp grupa ryhmä skupina группа".split()
NO = "no nein non não nee nej nei ei nie ne нет όχι hayır いいえ 否 아니오 false".split()
LATE = re.compile(r"\d \w+ late\b")
LOCKED = "Moodle says that this grade cannot be changed: it is locked, or overridden."


def read_worksheet(file: Path, sheet: Sheet, wanted: str | None, _: int) -> Layout:
    if position(sheet, "scale") is not None:
        raise OopdeckError(f"{file}: this assignment is graded on a scale. Set it to points.")
    is_english = position(sheet, "identifier") is not None
    column = position(sheet, tidy(wanted or "grade"))
    if column is None and not wanted and not is_english:
        column = _grade_column(sheet)
    if column is None:
        raise layout.no_such_column(file, wanted or "Grade", sheet.header)
    at = _english_columns(sheet) if is_english else _translated_columns(sheet, column)
    if column in at.values():
        raise layout.no_such_column(file, sheet.header[column], ["Grade"] * is_english)
    people, prefix = [], ""
    for row in sheet.rows:
        cells = {role: "" if n is None else row[n].strip() for role, n in at.items()}
        found = PARTICIPANT.fullmatch(cells["identifier"])
        prefix = found[1].strip() if found else prefix
        out_of = layout.read_maximum(file, cells["maximum"])
        person = layout.read_person(sheet, row, found[2] if found else "", out_of)
        addresses = [cell.strip() for cell in row[:column] if re.fullmatch(r" ?\S+@\S+ ?", cell)]
        person = replace(
            person,
            name=person.name or cells["name"],
            aliases=person.aliases or layout.with_logins(addresses),
            obstacle=LOCKED if tidy(cells["can change"]) in NO else "",
            group=cells["group"],
            is_late=None if at["status"] is None else bool(LATE.search(cells["status"])),
            has_extension="extension granted" in tidy(cells["status"]),
            when=read_time(cells["submitted"]),
        )
        people.append(person)
    if len({person.out_of for person in people if person.id}) > 1:
        title = sheet.header[at["maximum"] or 0]
        raise OopdeckError(f"{file}: {title} is not the same on every row.")
    return Layout(
        "Moodle",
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
    places = {
        "identifier": 0,
        "name": 1 if grade - (group is not None) > 2 else None,  # blind marking has no names
        "status": None,
        "group": group,
        "maximum": grade + 1,
        "can change": grade + 2 if grade + 2 not in times else None,
        "submitted": times[0] if len(times) > 1 else None,
        "typed": times[0] + 1 if len(times) > 1 and times[0] + 1 < times[1] else None,
        "comments": times[-1] + 1 if times else None,
    }
    return {role: n if n is not None and n < width else None for role, n in places.items()}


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


def read_gradebook(file: Path, sheet: Sheet, wanted: str | None, _: int) -> Layout:
    known = layout.NAMES + layout.ALIASES
    items = [n for n, title in enumerate(sheet.header) if tidy(title) not in known]
    people = [layout.read_person(sheet, row, "", None) for row in sheet.rows]
    if wanted:
        column = layout.choose_column(file, sheet, wanted, items)
        return Layout("Moodle", [sheet.header], people, column)
    return Layout("Moodle", [sheet.header], people, layout.add_column(sheet), is_new_column=True)
