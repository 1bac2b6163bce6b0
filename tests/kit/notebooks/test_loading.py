"""`load`: whose code a cell runs on, and that it says so."""

import shutil
import subprocess
import sys
import time

import pytest

from oopdeck.workspace.borrow import borrow

from ..support import COURSE, edit, student_file

TEXT_OF_A_CARD = 'print(load(1).Card("♥", "Q"))'
STR = 'return f"{self.symbol}{self.suit}"'


def test_an_edit_is_picked_up_with_no_restart(solved, solved_workspace):
    assert solved.run(TEXT_OF_A_CARD) == "✓ Running on your code for stage 1.\nQ♥"
    edit(solved_workspace / "stages", "card.py", STR, 'return f"{self.suit}{self.symbol}"')
    assert solved.run(TEXT_OF_A_CARD).endswith("♥Q")


def test_an_edit_to_a_helper_file_is_picked_up(solved, solved_workspace):
    code = solved_workspace / "stages"
    edit(code, "card.py", STR, f"from .style import MARK\n        {STR} + MARK")
    for mark in "!?":
        (code / "s1_deck" / "style.py").write_text(f'MARK = "{mark}"', encoding="utf-8")
        assert solved.run(TEXT_OF_A_CARD).endswith(f"Q♥{mark}")


def test_cells_share_classes_while_no_file_changes(solved):
    solved.run("card = load(1).Card('♥', '2'); attack = load('given').Attack")
    assert solved.run("card in load(2).CardGame('x').get_deck()").endswith("True")
    assert solved.run("attack is load(7).Attack").endswith("True")


def test_a_failing_stage_is_replaced_and_a_later_one_is_still_theirs(solved, solved_workspace):
    code = solved_workspace / "stages"
    edit(code, "card.py", STR, 'return "card"')
    edit(code, "dealing.py", "", "MINE = True")
    assert solved.run("both = load(2); print(both.Card('♥', 'Q'), both.MINE)").split("\n") == [
        "✓ Running on your code for stage 2.",
        "○ Running on the reference for card.py: your task 1.3 (Show a card as text) does not "
        "pass yet.",
        "✓ Running on your code for card_game.py.",
        "Q♥ True",
    ]


def test_a_stage_that_needs_their_own_unfinished_one_is_replaced_too(solved, solved_workspace):
    code = solved_workspace / "stages"
    edit(code, "card_game.py", "", "CardGame.get_deck = lambda self: []")
    edit(code, "card_game.py", "", "CardGame.top = lambda self: self._deck_of_cards.pop(0)")
    edit(code, "dealing.py", "self._deck_of_cards.pop(0)", "self.top()")
    said = solved.run("print(load(2).CardGame('x').deal_card())")
    assert "reference for stage 2" in said
    assert said.endswith("2♥")


@pytest.mark.parametrize(
    "line", ["while True: pass", "input('name?')", "import os; os._exit(0)", "def broken(:"]
)
def test_code_that_would_stop_the_kernel_never_runs_in_it(solved, solved_workspace, line):
    edit(solved_workspace / "stages", "card.py", "", line)
    said = solved.run(TEXT_OF_A_CARD)
    assert "reference for card.py: there is a problem at stages/s1_deck/card.py:" in said
    assert said.endswith("Q♥")


def test_a_finished_file_is_used_before_the_rest_of_its_stage(untouched, workspace):
    shutil.copy(COURSE.stage("1").solution / "card.py", workspace / "stages" / "s1_deck")
    edit(workspace / "stages", "card.py", STR, 'return f"{self.suit}{self.symbol}"')
    said = untouched.run("print(load(1).CardGame('x').get_deck()[0])").split("\n")
    assert said[0] == "✓ Running on your code for card.py."
    assert said[1].startswith("○ Running on the reference for card_game.py: your task 1.5")
    assert said[2] == "♥2"


@pytest.mark.parametrize(
    "line",
    [
        "from stages.s1_deck.card import Card",
        "from stages.s1_deck.card import *",
        "import stages.s1_deck.card as card; Card = card.Card",
        "from stages.s4_two_player.player import Player",
    ],
)
def test_importing_the_reference_by_name_gets_a_notice(untouched, line):
    untouched.run("load(1)")
    said = untouched.run(line)
    assert said.count("This is the reference's") == 1
    assert "and not yours: your own is still to do." in said


def test_importing_their_own_file_gives_the_class_that_was_loaded(solved):
    solved.run("loaded = load(1).Card")
    assert solved.run("from stages.s1_deck.card import Card; Card is loaded") == "True"


def test_files_that_a_cell_imported_unchecked_are_not_taken_for_the_reference(workspace):
    script = (
        f"from stages.s1_deck.card import Card\nfrom oopdeck.notebook import load\n{TEXT_OF_A_CARD}"
    )
    command = [sys.executable, "-X", "utf8", "-c", script]
    done = subprocess.run(command, cwd=workspace, capture_output=True, encoding="utf-8")
    assert done.stdout.endswith("still to do.\nQ♥\n")


@pytest.mark.parametrize("call", ["load(1)", "show_check(1)", "play(1)"])
def test_the_wait_has_a_message_and_stop_has_no_traceback(solved, solved_workspace, call):
    edit(solved_workspace / "stages", "card.py", "", "passes = 0\nwhile passes >= 0: passes += 1")
    seen = []

    def stop_the_wait(text):
        seen.append(text)
        if text.startswith("Checking your"):
            time.sleep(0.5)
            solved.interrupt()

    said = solved.run(call, on_text=stop_the_wait)
    assert seen[0].startswith("Checking your")
    assert said == "Stopped. To start again, run the cell again."


def test_a_file_in_an_old_encoding_is_still_theirs(solved, solved_workspace):
    file = student_file(solved_workspace / "stages", "strategy.py")
    text = f"# coding: cp1252\n{file.read_text(encoding='utf-8')}\nNAME = 'Á'\n"
    file.write_text(text, encoding="cp1252")
    assert solved.run("print(load(6).NAME)") == "✓ Running on your code for stage 6.\nÁ"


def test_a_deleted_stage_runs_on_the_reference(solved, solved_workspace):
    shutil.rmtree(solved_workspace / "stages" / "s1_deck")
    assert solved.run(TEXT_OF_A_CARD).startswith("○ Running on the reference for stage 1")


def test_a_borrowed_stage_runs_on_the_reference_even_if_it_passes(solved, solved_workspace):
    edit(solved_workspace / "stages", "card.py", STR, 'return f"{self.suit}{self.symbol}"')
    borrow(COURSE, solved_workspace, COURSE.stage("1"))
    expected = "○ Running on the reference for stage 1: you borrowed it.\nQ♥"
    assert solved.run(TEXT_OF_A_CARD) == expected


def test_outside_a_workspace_the_reference_is_used(kernel, tmp_path):
    kernel.go_to(tmp_path)
    assert kernel.run(TEXT_OF_A_CARD).endswith("this notebook is not in a workspace.\nQ♥")
    assert kernel.run("show_check(1)").startswith("This folder is not in an oopdeck workspace")


def test_a_traceback_quotes_no_line_of_the_reference(untouched):
    said = untouched.run("load(1).Card('X', '2')")
    assert "is not a suit" in said
    assert "SUITS" not in said


def test_a_wrong_name_gets_a_message_and_no_traceback(untouched):
    assert untouched.run("load('poker')").startswith("There is no stage 'poker'.")
    assert untouched.run("load(1).Crad").endswith(
        "\nThere is no Crad in s1_deck. Did you mean Card?"
    )


def test_debugging_prints_cannot_flood_a_cell(solved, solved_workspace):
    lookup = "return _VALUES.get(card, 0)"
    edit(solved_workspace / "stages", "strategy.py", lookup, f"print('debug')\n    {lookup}")
    said = solved.run("mine = load(6); print(sum(mine.parse_card('two') for _ in range(500)))")
    assert said.count("debug") == 30
    assert said.endswith("The rest is hidden.]\n1000")
    assert solved.run("mine.parse_card('two')") == "debug\n2"
