"""Blackboard's and Brightspace's exports, which give each column's points in its title."""

import re
from pathlib import Path

from ...errors import OopdeckError
from ..spreadsheet import Sheet, plain_id, tidy
from . import layout
from .layout import NEW_COLUMN, Layout, position

# "Games [Total Pts: 28 Score] |4412". A column that Blackboard works out says "up to 28".
BLACKBOARD = re.compile(r"\[[^\]:]+: *(?P<points>\d[\d.,]*) *(?P<kind>[^\]]*)\] *(\|\d+)?$")
NOT_POINTS = ("text", "letter", "percentage", "complete/incomplete")
BRIGHTSPACE = re.compile(r"(?i) Points Grade(?: <Numeric MaxPoints:(?P<points>[\d.,]+).*)?$")
LAST_COLUMN = "end-of-line indicator"


def read_blackboard(file: Path, sheet: Sheet, wanted: str | None, _: int) -> Layout:
    found = {
        n: match for n, title in enumerate(sheet.header) if (match := BLACKBOARD.search(title))
    }
    scores = [n for n, match in found.items() if tidy(match["kind"]) not in NOT_POINTS]
    untitled = [n for n, title in enumerate(sheet.header) if n > 2 and "[" not in title]
    if wanted:
        plain = [n for n in untitled if tidy(sheet.header[n]) not in layout.ALIASES]
        column: int | None = layout.choose_column(file, sheet, wanted, scores or plain)
    else:
        column = layout.guess_column(sheet, scores, sheet.rows)
    is_new = column is None
    column = layout.add_column(sheet) if column is None else column
    out_of = layout.read_maximum(file, found[column]["points"]) if column in found else None
    usernames = position(sheet, "username")
    is_translated = usernames is None  # it always starts with surname, first name and username
    people = []
    for row in sheet.rows:
        username = plain_id(row[2 if usernames is None else usernames])
        person = layout.read_person(sheet, row, username, out_of)
        if is_translated:
            person = layout.Person(row, f"{row[1]} {row[0]}", username, (username,), out_of)
        people.append(person)
    comments = position(sheet, "feedback to learner", "feedback to user")
    names = (0, 1) if is_translated else ()
    return Layout("Blackboard", [sheet.header], people, column, is_new, comments, names)


def read_brightspace(file: Path, sheet: Sheet, wanted: str | None, max_score: int) -> Layout:
    if position(sheet, "last name") is None:
        raise OopdeckError(
            f"{file} has no names, which are all that Brightspace's download shares with it. "
            "Export it again, with Last Name and First Name."
        )
    scores = [n for n, title in enumerate(sheet.header) if BRIGHTSPACE.search(title)]
    if wanted:
        column: int | None = layout.choose_column(file, sheet, wanted, scores)
    else:
        column = layout.guess_column(sheet, scores, sheet.rows)
    if is_new := column is None:
        title = f"{NEW_COLUMN} Points Grade <Numeric MaxPoints:{max_score}>"
        column = layout.add_column(sheet, title, before=position(sheet, LAST_COLUMN))
    assert column is not None
    found = BRIGHTSPACE.search(sheet.header[column])
    out_of = layout.read_maximum(file, (found and found["points"]) or "")
    people = [layout.read_person(sheet, row, "", out_of) for row in sheet.rows]
    return Layout("Brightspace", [sheet.header], people, column, is_new)
