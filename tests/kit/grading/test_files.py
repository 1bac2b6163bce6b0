"""Files that are broken, missing, misnamed or oddly saved."""

import shutil

import pytest

from oopdeck.course.decoding import to_text
from oopdeck.course.skeleton import render

from ..support import COURSE, edit, student_file
from .reading import failing, failing_tasks, grade, place_of, statuses


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("def record_win(self) -> None:", "def record_win(self) -> None", "colon"),
        ("        self._wins = 0", "\tself._wins = 0", "Tabs and spaces"),
        ("self._wins += 1", "self._wins += (1", "never closed"),
        ('"a player needs a name"', "“a player”", "curly quote"),
        ("self._wins += 1", "self._wins += 1\0", "not a text file"),
    ],
)
def test_a_syntax_error_blocks_only_what_needs_the_file(any_grader, code, old, new, words):
    edit(code, "player.py", old, new)
    result = grade(any_grader, code, "4", "5")

    (problem,) = result.problems
    assert words in problem.message
    assert "\0" in new or problem.where == place_of(code, "player.py", new)
    assert statuses(result) == {"blocked"}
    assert result.stages[1].passed


def test_other_files_of_the_stage_still_score(grader, code):
    edit(code, "battle.py", "class Battle:", "class Battle")
    result = grade(grader, code, "7")
    assert (failing_tasks(result), statuses(result)) == (["7.8"], {"blocked"})
    assert result.stages[0].tasks[-1].carried == "7.8"
    assert len(result.problems) == 1


def test_a_missing_file_costs_only_its_checks(grader, code):
    student_file(code, "menu.py").unlink()
    result = grade(grader, code, "7")
    assert failing_tasks(result) == ["7.9"]
    assert "menu.py is missing" in result.problems[0].message


def test_a_missing_stage_is_still_to_do_and_later_ones_score(grader, code):
    shutil.rmtree(code / "s1_deck")
    result = grade(grader, code, "1", "2")
    assert [stage.score for stage in result.stages] == [0, 14]
    assert (statuses(result), result.problems) == ({"todo"}, ())


def test_only_the_students_files_are_needed(grader, code):
    shutil.rmtree(code / "given")
    for file in [*code.rglob("__init__.py"), *code.rglob("play.py")]:
        file.unlink()
    assert grader.grade(code).passed


@pytest.mark.parametrize(
    "name",
    [
        "Card.py",
        "card (1).py",
        "card.py.txt",
        "card-2.py",
        "card copy.py",
        "card.py.py",
        "../card.py",
    ],
)
def test_a_near_miss_is_used_with_a_note(grader, code, name):
    file = student_file(code, "card.py")
    file.rename(file.parent / name)
    result = grade(grader, code, "1", "2")
    assert result.score == result.max_score
    assert "graded as s1_deck/card.py" in result.problems[0].message


def test_a_misnamed_file_may_be_imported_by_its_own_name(grader, code):
    student_file(code, "card.py").rename(code / "s1_deck" / "Card.py")
    edit(code, "card_game.py", "from .card import", "from .Card import")
    assert grade(grader, code, "1").score == 14


def test_a_copy_with_work_in_it_beats_an_untouched_skeleton(grader, code):
    file = student_file(code, "strategy.py")
    file.rename(file.with_name("strategy (1).py"))
    file.write_text(render(COURSE, COURSE.stage("6"))["strategy.py"], encoding="utf-8")
    assert grade(grader, code, "6").score == 10


def test_two_rival_copies_are_not_guessed_between(grader, code):
    file = student_file(code, "strategy.py")
    file.with_name("strategy-1.py").write_text("# an early try\n", encoding="utf-8")
    file.rename(file.with_name("strategy-2.py"))
    result = grade(grader, code, "6")
    assert statuses(result) == {"blocked"}
    assert "strategy-1.py and s6_blackjack/strategy-2.py" in result.problems[0].message


def test_helpers_can_be_imported_and_scraps_are_ignored(grader, code):
    (code / "s6_blackjack" / "rules.py").write_text("LIMIT = 21\n", encoding="utf-8")
    (code / "__init__.py").write_text("TEN = 10\n", encoding="utf-8")
    (code / "s6_blackjack" / "scrap.py").write_text("def (\n", encoding="utf-8")
    edit(
        code,
        "strategy.py",
        'STAND = "S"',
        'from .. import TEN\nfrom .rules import LIMIT\nSTAND = "S"',
    )
    edit(code, "strategy.py", "== 21", "== LIMIT")
    assert grade(grader, code, "6").passed


@pytest.mark.parametrize(
    ("encoding", "newline", "is_refused"),
    [
        ("utf-8-sig", "\n", False),
        ("utf-8", "\r\n", False),
        ("utf-8", "\r", False),
        ("utf-16", "\r\n", True),
        ("utf-16-le", "\n", True),
        ("utf-16-be", "\n", True),
    ],
)
def test_any_unicode_encoding_scores_the_same(grader, code, encoding, newline, is_refused):
    file = student_file(code, "card.py")
    file.write_text(file.read_text(encoding="utf-8"), encoding=encoding, newline=newline)
    result = grade(grader, code, "1")
    assert result.score == 14
    assert ["UTF-8" in problem.message for problem in result.problems] == [True] * is_refused


def test_cp1252_scores_the_same_with_a_note(grader, code):
    file = student_file(code, "player.py")
    file.write_text(f'{file.read_text(encoding="utf-8")}\nBY = "café"\n', encoding="cp1252")
    result = grade(grader, code, "4")
    assert (result.score, len(result.problems)) == (12, 1)


@pytest.mark.parametrize(("name", "stage"), [("card.py", "1"), ("dealing.py", "2")])
@pytest.mark.parametrize(
    "damage",
    [lambda t: t.encode("cp1252", "replace"), lambda t: t.encode().decode("cp1252").encode()],
)
def test_suits_lost_in_saving_are_diagnosed(grader, code, name, stage, damage):
    file = student_file(code, name)
    file.write_bytes(damage(file.read_text(encoding="utf-8")))
    assert failing(grade(grader, code, stage))[0].misconception == "damaged-characters"


@pytest.mark.parametrize(
    ("name", "stage", "right", "wrong"),
    [
        (
            "card_game.py",
            "1",
            "from .card import SUITS, SYMBOLS, Card",
            "from card import SUITS, SYMBOLS, Card",
        ),
        ("snap.py", "3", "from ..s1_deck.card import Card", "from s1_deck.card import Card"),
        ("snap.py", "3", "from ..s1_deck.card import Card", "from .card import Card"),
        (
            "snap.py",
            "3",
            "from ..given.console import Console",
            "from given.console import Console",
        ),
        ("dealing.py", "2", "from ..s1_deck import card_game", "import card_game"),
    ],
)
def test_a_wrong_import_is_shown_the_right_line(grader, code, name, stage, right, wrong):
    edit(code, name, right, wrong)
    (problem,) = grade(grader, code, stage).problems
    assert problem.where == place_of(code, name, wrong)
    assert problem.message.endswith(right)


def test_the_students_own_settings_and_given_change_no_score(any_grader, solved_workspace):
    code = solved_workspace / "stages"
    edit(code, "strategy.py", ">= 17", "> 17")
    for folder in (solved_workspace, code, code / "s2_dealing"):
        (folder / "conftest.py").write_text("import os; os._exit(0)", encoding="utf-8")
        (folder / "pytest.ini").write_text("[pytest]\naddopts = -k nothing", encoding="utf-8")
    (solved_workspace / "tests/graded/test_s6_blackjack.py").write_text("", encoding="utf-8")
    (code / "given" / "console.py").write_text("1 / 0", encoding="utf-8")
    (code / "s2_dealing" / "random.py").write_text("def shuffle(x): pass", encoding="utf-8")
    result = grade(any_grader, solved_workspace, "2", "3", "6")

    assert failing_tasks(result) == ["6.4"]
    assert [problem.where for problem in result.problems] == ["s2_dealing/random.py"]
    assert [note.where for note in result.notes] == ["given/console.py"]


def test_a_huge_file_is_refused_by_its_size(grader, code):
    edit(code, "strategy.py", "", "#" * 600_000)
    assert "500 kB" in grade(grader, code, "6").problems[0].message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("text", ["año = 1\n", "name\r\nZoë O’Neil\r\nÉLODIE\r\n", "id,name\n1,Bo"])
def test_a_very_short_file_is_read_whole(text, encoding):
    assert to_text(text.encode(encoding)) == text


def test_utf8_is_never_taken_for_another_encoding():
    assert to_text("Name;Note\nИван,s16840@x.edu".encode()) == "Name;Note\nИван,s16840@x.edu"


@pytest.mark.parametrize("encoding", ["shift_jis", "gbk", "cp1251"])
def test_a_comment_in_another_encoding_costs_nothing(grader, code, encoding):
    file = student_file(code, "strategy.py")
    file.write_bytes(file.read_bytes() + "# Привет…\n".encode(encoding))
    assert grade(grader, code, "6").score == 10
