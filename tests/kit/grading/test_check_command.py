"""`oopdeck check`, as a student meets it."""

import json
import subprocess
import sys

import pytest

from ..support import copy_reference, edit, oopdeck

SUIT_KEY = "(SUIT_ORDER.index(card.suit), card.value)"


@pytest.fixture
def slipped(solved_workspace):
    code = solved_workspace / "stages"
    edit(code, "dealing.py", SUIT_KEY, "SUIT_ORDER.index(card.suit)")
    edit(code, "dealing.py", "random.shuffle(self._deck_of_cards)", "self._deck_of_cards.reverse()")
    return solved_workspace


def test_a_failure_reads_as_a_transcript_and_the_rest_take_a_line(slipped):
    run = oopdeck("check", cwd=slipped)
    assert run.returncode == 1
    for text in [
        "s2_dealing  Sort and deal",
        "tested: stages/",
        "stages/s2_dealing/dealing.py:3",
        ">>> game = CardGame('test', cards('K♥ 2♣ 3♥'))\n      >>> game.sort_deck_into_suits()",
        "expected  3♥ K♥ 2♣\n      got       K♥ 3♥ 2♣",
        "The suits are grouped",
        "✗ 2.4 Shuffle",
        "Next: oopdeck hint 2",
    ]:
        assert text in run.stdout
    assert "only cuts or reverses" not in run.stdout
    assert "s1_deck" not in run.stdout
    assert "or reverses" in " ".join(oopdeck("check", "--verbose", cwd=slipped).stdout.split())


def test_json_is_all_that_is_printed(slipped):
    edit(slipped / "stages", "dealing.py", "", "print('hello')")
    result = json.loads(oopdeck("check", "dealing", "--json", cwd=slipped).stdout)
    (stage,) = result["stages"]
    assert (result["format"], result["code"], result["score"], result["max_score"]) == (
        1,
        "stages",
        7,
        14,
    )
    assert (stage["id"], stage["foundation"], result["problems"]) == ("s2_dealing", "own", [])
    assert {"id", "task", "title", "status", "message", "diagnosis", "where", "output"} <= set(
        stage["checks"][0]
    )


def test_it_works_from_a_subfolder_and_exits_0_on_a_pass(solved_workspace):
    run = oopdeck("check", "s6_blackjack", cwd=solved_workspace / "notebooks")
    assert (run.returncode, "tested: ../stages/" in run.stdout) == (0, True)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["check", "99"], "blackjack"),
        (["check"], "oopdeck init"),
        (["check", "--code", "nowhere"], "not a folder"),
        (["check", "--code", "."], "holds none of"),
        (["play", "poker"], "blackjack"),
    ],
)
def test_wrong_usage_exits_2_with_a_way_on(tmp_path, arguments, words):
    run = oopdeck(*arguments, cwd=tmp_path)
    assert (run.returncode, run.stdout, words in run.stderr) == (2, "", True)


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
@pytest.mark.parametrize("start", ["", "spawn"])
def test_a_narrow_terminal_and_an_odd_path_give_the_same_score(tmp_path, encoding, start):
    code = copy_reference(tmp_path / "내 과제 (1)")
    edit(code, "dealing.py", SUIT_KEY, "SUIT_ORDER.index(card.suit)")
    env = {"PYTHONIOENCODING": encoding, "PYTHONUTF8": "0", "NO_COLOR": "1", "OOPDECK_START": start}
    run = oopdeck("check", "2", "--code", code, env=env)
    assert (run.returncode, run.stderr) == (1, "")
    assert "11/14" in run.stdout
    assert "expected  3H KH 2C" in run.stdout


def test_a_students_text_cannot_steer_the_terminal(code):
    edit(code, "strategy.py", "return SPLIT", r"raise ValueError('\x1b[2J[bold]')")
    printed = oopdeck("check", "6", "--code", code).stdout
    assert r"\x1b[2J[bold]" in printed
    assert "\x1b" not in printed


def test_plain_pytest_tests_the_students_code_in_the_same_words(slipped):
    command = [sys.executable, "-X", "utf8", "-m", "pytest", "tests/graded/test_s2_dealing.py"]
    run = subprocess.run(command, cwd=slipped, capture_output=True, encoding="utf-8")
    assert "test your code, in stages/" in run.stdout
    assert "got       K♥ 3♥ 2♣" in run.stdout
    assert "The suits are grouped" in run.stdout
    assert " 4 failed, " in run.stdout
