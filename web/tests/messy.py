"""A small and messy download from each LMS, with its roster. Every name is invented."""

import subprocess
import sys

from tests.kit.classroom.downloads import FILE, RIGHT, STAGE, WRONG, submitted, write_tree, zipped

MARKS = f"""\
stages = [{STAGE.number}]
credit = "checks"
late = {{percent = 12.5, due = 2026-10-05}}
"""
PEOPLE = ["Ada Sample", "Bao Mock", "Zoë Fictive", "Dev Pretend", "Anna Absent"]
UPLOADS = [
    ("work.zip", zipped({"inner.zip": zipped({f"My Work/stages/{FILE}": RIGHT}), ".DS_Store": ""})),
    ("Strategy (1).py", WRONG.replace("\n", "\r\n").encode("utf-16")),
    ("work.zip", submitted(f"{RIGHT}\n# Zoë\ndef broken(:\n")),
    ("work.zip", submitted()[:200]),
]
# Each file's name, the roster's heading, and each of its rows. The second student is late.
FORMS = {
    "Canvas": (
        "{last}{first}_{late}{n}_90{n}_{file}",
        "Student,ID,SIS User ID,SIS Login ID,Section,Games (8)\nPoints Possible,,,,,25",
        '"{last}, {first}",{n},S{n},u{n},A,',
    ),
    "Moodle": (
        "{first} {last}_{n}_assignsubmission_file/{file}",
        "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,"
        "Last modified (submission),Last modified (grade),Feedback comments",
        "Participant {n},{first} {last},u{n}@example.edu,Submitted for grading{status},,20.00,Yes,"
        '"Monday, {day} October 2026, 9:00 AM",-,',
    ),
    "Blackboard": (
        "Games_u{n}_attempt_2026-10-0{day}-09-00-00_{file}",
        "Last Name,First Name,Username,Student ID,Last Access,Availability,"
        "Games [Total Pts: 10 Score] |77",
        "{last},{first},u{n},{n},,Yes,",
    ),
    "Brightspace": (
        "100{n}-500 - {first} {last} - Oct {day}, 2026 900 AM/{file}",
        "OrgDefinedId,Username,Last Name,First Name,"
        "Games Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator",
        "#{n},#u{n},{last},{first},,#",
    ),
    "Teams": (
        "Student Work/Submitted files/{first} {last}/Week 1/Version 2/{file}",
        "name,email",
        "{first} {last},u{n}@example.edu",
    ),
}


def write_class(folder, lms):
    """Returns the files, by what the teachers' page calls each."""
    name, heading, row = FORMS[lms]
    files, lines = {"__MACOSX/._junk": ""}, [heading]
    for number, person in enumerate(PEOPLE):
        first, last = person.split()
        facts = {"first": first, "last": last, "n": 11 + number, "day": 5, "late": "", "status": ""}
        if number == 1:
            facts |= {"day": 6, "late": "LATE_", "status": " - 9 hours 1 min late"}
        lines.append(row.format(**facts))
        if number < len(UPLOADS):
            file, content = UPLOADS[number]
            if lms == "Canvas":
                facts |= {"first": first.lower(), "last": last.lower()}
            files[name.format(**facts, file=file)] = content
    given = {"download": "class.zip", "roster": "roster.csv", "marks": "marks.toml"}
    write_tree(
        folder, dict(zip(given.values(), [zipped(files), "\n".join(lines), MARKS], strict=True))
    )
    return {kind: folder / file for kind, file in given.items()}


def graded_at_a_terminal(out, download, **options):
    """The import file and grades.csv."""
    flags = [text for name, file in options.items() for text in (f"--{name}", file)]
    command = [sys.executable, "-m", "oopdeck", "grade", download, "--out", out, *flags]
    subprocess.run(command, check=True, capture_output=True)
    return [(out / name).read_bytes() for name in ("import.csv", "grades.csv")]
