"""The size of a large class's report, and what it and the matching cost for each submission.

    python -m tests.benchmarks.report_size [STUDENTS] [FILE]

Forty submissions are graded, with none to three slips each, and then dealt out to the class.
For the page, every line that a student wrote is given a random comment, so that no two share a
line; for matching, one line in five is.
"""

import random
import sys
import tempfile
import time
from pathlib import Path

from oopdeck.classroom.matching import Matcher
from oopdeck.classroom.sample.work import finished_work, in_other_words, with_a_slip
from oopdeck.course import load_course
from oopdeck.course.skeleton import render_stages
from oopdeck.grader import Grader
from oopdeck.reports.class_page import ClassPage
from oopdeck.reports.class_rows import Student, graded_row

from ..kit.classroom.downloads import desk_for

COURSE = load_course()
SUPPLIED = {line for text in render_stages(COURSE).values() for line in text.split("\n")}


def graded_works(chance):
    with Grader(COURSE, COURSE.required) as grader:
        for _ in range(40):
            work = in_other_words(COURSE, finished_work(COURSE, "somebody"))
            for _ in range(chance.choice((0, 0, 1, 1, 2, 3))):
                work = with_a_slip(work, chance)
            with tempfile.TemporaryDirectory() as folder:
                for path, text in work.items():
                    Path(folder, path).parent.mkdir(exist_ok=True)
                    Path(folder, path).write_text(text, encoding="utf-8")
                yield work, grader.grade(Path(folder), label="stages")


def with_comments(work, share, chance):
    def commented(line):
        is_left = line in SUPPLIED or line.startswith("#") or chance.random() > share
        return line if is_left else f"{line}  # {chance.randrange(10**4)}"

    return {path: "\n".join(map(commented, text.split("\n"))) for path, text in work.items()}


def main(size=3000, file=None):
    chance = random.Random(0)
    works = list(graded_works(chance))
    rows, spent = [], {"class page": 0.0, "matching": 0.0}

    def timed(part, function, *arguments):
        started = time.process_time()
        value = function(*arguments)
        spent[part] += time.process_time() - started
        return value

    with ClassPage(COURSE.required) as page, Matcher(COURSE, COURSE.required) as matcher:
        for number in range(int(size)):
            work, result = chance.choice(works)
            student = Student(f"Invented, Student {number}", str(100_000 + number))
            rows.append(graded_row(student, f"Invented_Student_{student.id}", result, (), ()))
            timed("class page", page.add, rows[-1], result, with_comments(work, 1, chance))
            timed("matching", matcher.add, rows[-1], result, with_comments(work, 0.2, chance))
        matches = timed("matching", matcher.find, rows)
        desk = timed("class page", desk_for, rows)
        html = timed("class page", "".join, page.render("benchmark", rows, (), matches, desk))
    print(f"{size} students: {len(html.encode('utf-8')) / 1e6:.1f} MB, {len(matches)} matches")
    for part, seconds in spent.items():
        print(f"{part}: {1000 * seconds / len(rows):.1f} ms of processor time for each")
    if file:
        Path(file).write_text(html, encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
