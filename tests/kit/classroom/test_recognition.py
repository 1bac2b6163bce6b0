"""Work is found by the names that it defines: graded on one reading, and flagged on two."""

import json
from textwrap import indent

import pytest

from oopdeck.analysis.outline import outline
from oopdeck.classroom.batch import grade_class
from oopdeck.classroom.intake.arrange import take_in
from oopdeck.classroom.intake.entries import DiskEntry
from oopdeck.classroom.intake.unpack import Upload
from oopdeck.classroom.marks import choose_marks
from oopdeck.course.skeleton import render
from oopdeck.workspace.submit import submit

from ..support import COURSE, student_file
from .downloads import DOCKED, FILE, FULL, RIGHT, STAGE, WRONG, write_tree, zipped

DECK = COURSE.stage("1")
CARD, GAME = ((DECK.solution / name).read_text(encoding="utf-8") for name in DECK.files)
GAME_ALONE = GAME[GAME.index("class CardGame") :]
SKELETON = render(COURSE, STAGE)["strategy.py"]
START = {FILE: SKELETON} | {f"{DECK.id}/{n}": text for n, text in render(COURSE, DECK).items()}
OWN_CARD = "class Card:\n    def __init__(self, pips):\n        self.pips = pips"
HERE, THERE = STAGE.id, DECK.id


def notebook(*cells):
    cells = [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "def parse_card"}, *cells]})


NOTEBOOK = notebook("%load_ext x\n!pip list", WRONG, RIGHT, "print(parse_card(input()))", "oops(")
GRADED = {
    "another name": ({f"{HERE}/strategy_final.py": RIGHT}, FULL, "strategy_final.py"),
    "with a mistake": ({f"{HERE}/strategy_final.py": WRONG}, DOCKED, "strategy_final.py"),
    "beside the stages": ({"../main.py": RIGHT}, FULL, "main.py"),
    "another stage's folder": ({f"{THERE}/strategy.py": RIGHT}, FULL, f"{THERE}/strategy.py"),
    "a notebook": ({"../My work.ipynb": NOTEBOOK}, FULL, "My work.ipynb"),
    "the same twice": ({"a.py": RIGHT, "b.py": f"{RIGHT}\n# again"}, FULL, "a.py"),
    "two classes in one": ({f"{THERE}/card.py": f"{CARD}\n{GAME_ALONE}"}, DECK.points, "card.py"),
    "two stages in one": ({"main.py": CARD + GAME_ALONE + RIGHT}, DECK.points + FULL, "main.py"),
    "a worse draft": ({FILE: RIGHT, f"{HERE}/draft.py": WRONG}, FULL, ""),
    "a copy of the skeleton": ({FILE: WRONG, f"{HERE}/start.py": SKELETON}, DOCKED, ""),
    "an imported helper": ({FILE: "from .mine import *", f"{HERE}/mine.py": WRONG}, DOCKED, ""),
    "another stage's own": (
        {f"{HERE}/mine.py": OWN_CARD, FILE: f"from . import mine\n{RIGHT}"},
        FULL,
        "",
    ),
    "a test's fakes": ({f"{HERE}/test_it.py": "def parse_card(card):\n    return 1"}, 0, ""),
    "the course's reference": ({FILE: WRONG, f"../solutions/{FILE}": RIGHT}, DOCKED, ""),
    "it with Windows line ends": (
        {FILE: WRONG, f"../solutions/{FILE}": RIGHT.replace("\n", "\r\n")},
        DOCKED,
        "",
    ),
    "drafts that cost nothing": (
        {FILE: RIGHT, "test_a.py": WRONG, "solutions/a.py": WRONG},
        FULL,
        "",
    ),
    "a test that only calls": (
        {FILE: WRONG, f"{HERE}/test_it.py": "def test_it():\n    assert small_hand(17)"},
        DOCKED,
        "",
    ),
}
MINE = RIGHT.replace("hand_score >= 17", "hand_score > 16")
FLAGGED = {
    "named as a test": ({f"{HERE}/test_strategy.py": RIGHT}, "test_strategy.py"),
    "a test beside begun work": ({FILE: WRONG, "../test_mine.py": RIGHT}, "test_mine.py"),
    "among tests": ({FILE: WRONG, "../tests/test_mine.py": RIGHT}, "tests/test_mine.py"),
    "solutions beside begun work": ({FILE: WRONG, f"../solutions/{FILE}": MINE}, "solutions/"),
    "solutions beside untouched work": (
        {f"{THERE}/card.py": CARD, f"{HERE}/solutions/mine.py": RIGHT},
        "solutions/mine.py",
    ),
    "a zip in solutions": ({FILE: WRONG, "../solutions/a.zip": zipped({FILE: MINE})}, "a.zip"),
    "two that differ": ({"a.py": RIGHT, "b.py": WRONG}, "b.py"),
    "a better draft": ({FILE: WRONG, f"{HERE}/strategy_final.py": RIGHT}, "strategy_final.py"),
    "a better copy": ({FILE: WRONG, f"{HERE}/strategy (1).py": RIGHT}, "strategy (1).py"),
    "a text file": ({"../answers.txt": RIGHT}, "answers.txt"),
    "the launcher": ({f"{HERE}/play.py": RIGHT}, "play.py"),
    "inside a function": ({"game.py": "def main():\n" + indent(RIGHT, "    ")}, "game.py"),
    "a document": ({"../answers.docx": "PK"}, "answers.docx"),
    "typed into the LMS": ({"../onlinetext.html": f"<pre>{RIGHT}</pre>"}, "onlinetext.html"),
    "it cannot run": ({"main.py": f"import numpy\n{RIGHT}"}, "main.py"),
    "hidden by the stubs": ({FILE: f"from .m import *\n{SKELETON}", f"{HERE}/m.py": RIGHT}, "m.py"),
    "it imports the stub": ({f"{THERE}/card_game.py": f"{GAME}\n{CARD}"}, "card_game.py"),
}


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recognition")
    for case, (files, *_) in (GRADED | FLAGGED).items():
        paths = {
            f"stages/{path}".replace("stages/../", ""): t for path, t in (START | files).items()
        }
        write_tree(folder / "class", {f"{case}.zip": zipped(paths)})
    write_tree(folder / "class", {"alone.ipynb": NOTEBOOK, "other week/dice.py": "# mine"})
    marks = choose_marks(COURSE, [DECK.id, STAGE.id])
    summary = grade_class(COURSE, marks, folder / "class", folder / "out", jobs=1)
    return {row.student.name: row for row in summary.rows}


@pytest.mark.parametrize("case", GRADED)
def test_one_reading_is_graded_and_named(rows, case):
    _, total, file = GRADED[case]
    row = rows[case]
    assert (row.total, row.standing) == (total, "graded")
    assert f"{file} was graded as" in row.note if file else "graded as" not in row.note


@pytest.mark.parametrize("case", FLAGGED)
def test_anything_else_is_flagged(rows, case):
    assert rows[case].standing == "review"
    assert FLAGGED[case][1] in rows[case].doubts[0]


def test_a_notebook_alone_is_a_submission(rows):
    assert (rows["alone"].total, rows["alone"].standing) == (FULL, "graded")


def test_only_another_weeks_files_is_no_zero(rows):
    assert "wrong upload" in rows["other week"].doubts[0]


def test_check_names_the_file_that_defines_the_missing_class(grader, code):
    student_file(code, "card.py").rename(code / THERE / "AB card.py")
    result = grader.grade(code, [DECK])
    assert result.score == DECK.points
    assert [problem.where for problem in result.problems] == [f"{THERE}/AB card.py"]
    assert "card.py is missing, and this file defines Card" in result.problems[0].message


def test_submit_warns_of_the_same(workspace):
    def receipt(files):
        write_tree(workspace, files)
        return submit(COURSE, workspace, stages=[STAGE])

    outside = receipt({"main.py": RIGHT})
    assert outside.result.score == 0 and "main.py has work" in outside.warnings[0]
    (workspace / "main.py").unlink()
    renamed = receipt({f"stages/{HERE}/final.py": RIGHT})
    assert (renamed.result.score, renamed.warnings) == (FULL, [])
    assert renamed.result.problems[0].where == f"{HERE}/final.py"
    rivals = receipt({f"stages/{FILE}": WRONG})
    assert rivals.result.score == DOCKED and "final.py has another version" in rivals.warnings[0]
    (workspace / f"stages/{HERE}/final.py").unlink()
    unread = receipt({f"stages/{HERE}/test_it.py": RIGHT, f"solutions/{FILE}": MINE})
    assert [warning.split()[0] for warning in unread.warnings] == [
        f"solutions/{FILE}",
        f"stages/{HERE}/test_it.py",
    ]


def test_nothing_that_a_workspace_comes_with_is_taken_for_work(workspace):
    work = take_in(COURSE, COURSE.stages, [Upload("", DiskEntry(workspace))])
    assert (work.doubts, work.suspicions, work.stand_ins, work.if_not_begun) == ((), (), (), "")
    work = take_in(COURSE, COURSE.stages, [Upload("", DiskEntry(COURSE.solutions))])
    assert (work.doubts, work.suspicions, work.stand_ins) == ((), (), ())


def test_an_outline_sees_through_text_and_syntax_errors():
    text = '''
"""
def quoted(): return 1
"""
class A(B):
\t"""def not_this(self): 1"""
\t@property
\tdef stub(
\t\tself,
\t) -> int:
\t\traise NotImplementedError("Task")  # to do
\tdef broken(self)
\t\treturn "#"
def short(n: int) -> int: return n
'''
    work = 'return "#"'
    assert outline(text) == {"A": work, "A.stub": "", "A.broken": work, "short": "return n"}


def test_over_the_limit_for_helpers_says_so(grader, code):
    padding = "#" * 450_000
    write_tree(code / HERE, {f"a{n}.py": padding for n in range(5)} | {"zone.py": "LIMIT = 17"})
    write_tree(code, {FILE: "from .zone import LIMIT\n" + RIGHT.replace(">= 17", ">= LIMIT")})
    assert grader.grade(code, [STAGE]).score == FULL  # no unused file crowds it out
    write_tree(code, {FILE: f"from . import a0, a1, a2, a3, a4\nfrom .zone import LIMIT\n{RIGHT}"})
    result = grader.grade(code, [STAGE])
    assert "over the limit of 2 MB" in result.problems[0].message
    assert "over the limit of 2 MB" in result.stages[0].checks[0].message


def test_thousands_of_folders_hide_no_stage(grader, code):
    for n in range(2_100):
        (code / f"backup{n}").mkdir()
    result = grader.grade(code, [STAGE])
    assert result.passed and "2,000 folders" in result.notes[0].message
