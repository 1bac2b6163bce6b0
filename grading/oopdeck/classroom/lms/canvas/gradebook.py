"""Canvas's gradebook export."""

import re
from dataclasses import replace
from pathlib import Path

from ....errors import OopdeckError
from ...spreadsheet import Sheet, plain_id, read_number, tidy
from .. import export
from ..export import Layout, Target

NOT_ASSIGNMENTS = re.compile(r"(current|final) (score|points|grade)|^override \w+$|^notes$")


def read_gradebook(file: Path, sheet: Sheet, target: Target) -> Layout:
    titles = [tidy(title) for title in sheet.header]
    ids, section = titles.index("id"), titles.index("section")
    if titles[0] not in export.NAMES or ids > section:
        raise OopdeckError(
            f"{file}: Canvas imports only a file that starts with Student, ID and then Section, "
            "in the order in which it exported them. Export the file again."
        )
    heading, points = [sheet.header], None
    students: list[list[str]] = []
    for row in sheet.rows:
        label = " ".join(map(tidy, row[: ids + 1])).strip()
        points = points or (row if label == "points possible" else None)
        if label and row is not points:
            students.append(row)
        else:
            heading.append(row)
    takes_grades = [
        n
        for n in range(section + 1, len(titles))
        if not NOT_ASSIGNMENTS.search(titles[n]) and not (points and "read only" in tidy(points[n]))
    ]
    # An instructor's own columns of text have neither an id in their title, nor points.
    assignments = [
        n for n in takes_grades if not points or points[n].strip() or titles[n].endswith(")")
    ]
    choices = takes_grades if target.column else assignments
    column = export.choose_column(file, sheet, target, choices, students)
    is_new = column is None
    if column is None:
        column = export.add_column(sheet)
        if points is None:
            heading.append(points := ["Points Possible", *[""] * column])
        points[column] = str(target.max_score)
    out_of = export.read_maximum(file, points[column]) if points else None
    if students and not points:
        first = students[0]
        if not first[ids].strip() and read_number(first[column]):
            raise OopdeckError(f'{file}: the row "{first[0]}" has no ID. Is it Points Possible?')
    people = [export.read_person(sheet, row, plain_id(row[ids]), out_of) for row in students]
    unassigned = "Canvas shows N/A: the assignment is not assigned to them, and takes no grade."
    people = [
        replace(person, obstacle=unassigned) if tidy(person.cells[column]) == "n/a" else person
        for person in people
    ]
    return Layout(heading, people, column, is_new)
