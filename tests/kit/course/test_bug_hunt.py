"""Stage 10 grades a student's tests: what earns points there, and what must not."""

import subprocess
import sys
import textwrap

import pytest

from ..support import COURSE, edit, student_file

STAGE = COURSE.stage("s10_testing")
IMPORTS = """
import inspect, os, random, time
import pytest
from ..given.fakes import *
from ..given.moves import Attack
from ..s1_deck.card import Card
from ..s2_dealing.dealing import CardGame
from ..s4_two_player.player import Player
from ..s5_timed.timed_snap import TimedSnap
from ..s7_combat.fighters import Vampire
"""
WORTHLESS = {
    "asserts nothing": """
        def test_everything():
            game = CardGame("x")
            game.shuffle_deck()
            while game.get_deck():  # never ends, if the card that is dealt stays
                game.deal_card().value
            assert True
    """,
    "always fails": "def test_no():\n    assert Card('♥', 'A').value == 0",
    "fails at random": "\n".join(
        f"def test_{number}_{copy}():\n    assert {coin}"
        for number, coin in enumerate(
            [
                "random.random() < 0.7",
                "random.SystemRandom().random() < 0.7",
                "os.urandom(1)[0] < 180",
                "Vampire().attack().roll > 6",
            ]
        )
        for copy in range(3)
    ),
    "counts its runs": """
        def test_later():
            os.runs = getattr(os, "runs", 0) + 1
            assert os.runs <= 4
    """,
    "reads the source": """
        from inspect import getsource as look

        def text_of(thing):
            return look(thing)

        def test_text():
            assert "pop(0)" in text_of(CardGame)

        def test_code():
            assert "pop" in CardGame.deal_card.__code__.co_names

        def test_hidden():
            assert "pop(0)" in getattr(inspect, "get" + "source")(CardGame)
    """,
}


def graded(grader, code):
    return grader.grade(code, [STAGE]).stages[0]


def only_these_tests(code, source):
    for name in STAGE.files:
        student_file(code, name).write_text("WRITTEN = True\n", encoding="utf-8")
    text = IMPORTS + textwrap.dedent(source)
    student_file(code, "test_cards.py").write_text(text, encoding="utf-8")


@pytest.mark.parametrize("kind", WORTHLESS)
def test_worthless_tests_catch_nothing(kind, code, grader):
    only_these_tests(code, WORTHLESS[kind])
    assert [check.id for check in graded(grader, code).checks if check.status == "passed"] == []


def test_a_bad_test_costs_one_task_and_is_explained(code, grader):
    bad = """
        def test_wrong():
            assert Card("♥", "A").value == 1

        def test_endless():
            while True:
                pass

        def test_asks():
            assert input()

        def test_no_fixture(deck):
            assert deck
    """
    edit(code, "test_cards.py", "", textwrap.dedent(bad))
    stage = graded(grader, code)
    (failure,) = [check for check in stage.checks if check.status != "passed"]
    assert failure.task == "10.1"
    assert "Card('♥', 'A').value is 14" in failure.message
    assert "test_endless, test_asks, test_no_fixture" in failure.message


def test_a_function_that_pytest_will_not_run_is_pointed_out(code, grader):
    source = """
        def test_ace():
            assert Card("♥", "A").value == 14

        def test_ace():
            assert same(Card("♥", "2").value, 2)

            def test_inner():
                assert Card("♥", "3").value == 3

        def same(a, b):
            assert a == b
            return True

        def king_test():
            assert Card("♥", "K").value == 13
    """
    only_these_tests(code, source)
    checks = graded(grader, code).checks
    message = next(c.message for c in checks if c.task == "10.2" and c.status != "passed")
    assert "test_ace, on line 12, never runs: the one on line 15 has the same name" in message
    assert "test_inner, on line 18, never runs: it is inside test_ace" in message
    assert "king_test, on line 25, never runs: its name must begin with test_" in message


def test_a_weak_test_is_pointed_out_once_for_a_task_or_else_as_advice(code, grader):
    source = """
        def test_text():
            assert "Q" and "♥" in str(Card("♥", "Q"))

        def test_king():
            Card("♥", "K").value == 13
    """
    (code / STAGE.id / "test_cards.py").write_text(IMPORTS + textwrap.dedent(source), "utf-8")
    edit(code, "test_vampire.py", "", "def test_alive():\n    assert (Vampire().is_alive, 'dead')")
    edit(code, "test_dealing.py", "", "def test_deal():\n    CardGame('x').deal_card()")
    stage = graded(grader, code)

    (no_symbol,) = [check for check in stage.checks if check.id.endswith("text_has_no_symbol")]
    assert no_symbol.status == "failed"
    first, *others = [c.message for c in stage.checks if c.task == "10.3" and c.status != "passed"]
    assert "In test_text, on line 13, 'Q' by itself always counts as true" in first
    assert "test_king, on line 15, has no `assert`" in first
    assert others and not [message for message in others if "test_king" in message]
    no_assert, always_true = stage.advice
    assert "test_deal, on line" in no_assert.message and "test_dealing.py" in no_assert.where
    assert "the brackets make a tuple" in always_true.message


def test_tests_that_share_an_object_are_set_aside(code, grader):
    source = """
        GAME, OTHER = CardGame("x"), CardGame("y")

        def test_deals_one():
            assert GAME.deal_card() not in GAME.get_deck()

        def test_needs_the_first():
            assert len(GAME.get_deck()) == 51

        def test_needs_a_full_deck():
            assert len(GAME.get_deck()) == 52

        @pytest.mark.parametrize("left", [51, 50])
        def test_cases_in_order(left):
            OTHER.deal_card()
            assert len(OTHER.get_deck()) == left

        @pytest.fixture(scope="module")
        def kept():
            return CardGame("z")

        def test_deals_from_the_fixture(kept):
            assert kept.deal_card() not in kept.get_deck()

        def test_needs_a_new_fixture(kept):
            assert len(kept.get_deck()) == 52
    """
    edit(code, "test_dealing.py", "", textwrap.dedent(source))
    (failure,) = [check for check in graded(grader, code).checks if check.status != "passed"]
    assert failure.message.startswith("test_needs_the_first fails when it runs by itself.")
    assert failure.message.endswith(
        "Also set aside: test_needs_a_full_deck, test_cases_in_order, test_needs_a_new_fixture."
    )


@pytest.mark.skipif(pytest.version_tuple < (9,), reason="the fixture came with pytest 9")
def test_a_failed_subtest_fails_its_test(code, grader):
    source = """
        def test_values(subtests):
            for symbol in "AK":
                with subtests.test(symbol):
                    assert Card("♥", symbol).value == 1
    """
    edit(code, "test_cards.py", "", textwrap.dedent(source))
    (failure,) = [check for check in graded(grader, code).checks if check.status != "passed"]
    assert "Card('♥', symbol).value is 14" in failure.message


def test_the_students_own_games_make_no_difference(code, grader):
    edit(code, "card.py", "+ 2", "+ 3")
    edit(code, "fighters.py", "", "this is not Python")
    stage = graded(grader, code)
    assert (stage.score, stage.foundation) == (stage.max_score, "own")


def test_a_survivor_is_described_as_a_player_would_see_it(code, grader):
    edit(code, "test_timed_snap.py", '("snap", 3, "Zora"),', "")
    (failure,) = [check for check in graded(grader, code).checks if check.status != "passed"]
    assert "Quill types snap after 3 seconds, and still wins" in failure.message


def test_plain_pytest_runs_the_students_tests_on_their_own_games(solved_workspace):
    edit(solved_workspace / "stages", "card.py", "+ 2", "+ 3")
    command = [sys.executable, "-X", "utf8", "-m", "pytest", "-q", f"stages/{STAGE.id}"]
    run = subprocess.run(command, cwd=solved_workspace, capture_output=True, encoding="utf-8")
    assert "assert 15 == 14" in run.stdout
    assert " passed" in run.stdout.splitlines()[-1]


def test_pytest_is_not_imported_until_a_test_is_written(workspace):
    edit(workspace / "stages", "test_cards.py", "", "QUEEN = None")
    program = f"""
        import pathlib, sys
        from oopdeck.course import load_course
        from oopdeck.engine.local import LocalGrader
        course = load_course()
        result = LocalGrader(course).grade(pathlib.Path(), course.select([{STAGE.id!r}]))
        print(result.stages[0].is_untouched, "pytest" in sys.modules)
    """
    command = [sys.executable, "-c", textwrap.dedent(program)]
    run = subprocess.run(command, cwd=workspace, capture_output=True, encoding="utf-8")
    assert run.stdout.split() == ["True", "False"], run.stderr
