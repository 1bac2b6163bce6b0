"""Code that hangs, exits, floods or meddles, on every way of starting a child."""

import json

import pytest

from ..support import edit
from .reading import failing, failing_tasks, grade, in_shuffle, place_of, statuses


@pytest.mark.parametrize(
    "loop",
    [
        ["while True:", "    pass"],
        ["while True:", "    try:", "        while True: pass", "    except:", "        pass"],
        ["try:", "    while True: pass", "except:", "    pass"],
        ["while True:", "    print('again', self.get_deck()[:1])"],
    ],
    ids=["plain", "swallowed for ever", "swallowed once", "printing"],
)
def test_endless_loop_times_out_at_its_line_and_the_rest_scores(any_grader, code, loop):
    in_shuffle(code, *loop)
    result = grade(any_grader, code, "2", "3")

    assert (failing_tasks(result), statuses(result)) == (["2.4"], {"timeout"})
    assert {check.where for check in failing(result)} == {place_of(code, "dealing.py", "while")}
    assert all(check.misconception == "endless-loop" for check in failing(result))
    assert ">>> game.shuffle_deck()" in failing(result)[0].message
    assert len(json.dumps(result.to_json())) < 30_000
    if "print" in loop[-1]:
        assert failing(result)[0].output.endswith("was cut]")


def test_a_loop_in_one_case_costs_only_the_checks_that_meet_it(any_grader, code):
    in_shuffle(code, "while len(self._deck_of_cards) == 1:", "    pass")
    result = grade(any_grader, code, "2")
    assert [check.id for check in failing(result)] == ["test_shuffle_keeps_every_card"]


def test_a_loop_inside_c_code_is_stopped(any_grader, code):
    edit(code, "card.py", "return hash(", "sum(range(10**14))\n        return hash(")
    (check,) = failing(grade(any_grader, code, "1"))
    assert (check.status, check.where) == ("timeout", place_of(code, "card.py", "sum("))


def test_a_wait_for_nothing_is_stopped(any_grader, code):
    in_shuffle(code, "import threading", "threading.Event().wait()")
    result = grade(any_grader, code, "2")
    assert (failing_tasks(result), statuses(result)) == (["2.4"], {"timeout"})


@pytest.mark.parametrize(
    "lines",
    [
        "while True:\n    pass",
        "while True:\n    try:\n        input()\n    except:\n        pass",
        'name = input("Name? ")',
        "exit()",
        "__import__('os')._exit(0)",
        "__import__('os').abort()",
        "Snap(__import__('stages.given.console').given.console.TerminalConsole()).play()",
    ],
    ids=["loop", "input in a loop", "input", "exit", "os._exit", "crash", "game"],
)
def test_what_was_defined_before_an_accident_at_import_scores(any_grader, code, lines):
    edit(code, "snap.py", "", lines)
    result = grade(any_grader, code, "3", "4")

    assert result.score == result.max_score
    assert not result.passed
    (problem,) = result.problems
    assert problem.where == place_of(code, "snap.py", lines)
    assert 'if __name__ == "__main__":' in problem.message


def test_what_follows_an_accident_at_import_is_blocked(any_grader, code):
    edit(code, "strategy.py", "def large_hand", "input()\n\n\ndef large_hand")
    result = grade(any_grader, code, "6")
    assert (failing_tasks(result), statuses(result)) == (["6.3"], {"blocked"})


@pytest.mark.parametrize(
    "lines",
    [
        ["input()"],
        ["import sys", "sys.stdin.readline()"],
        ["try:", "    input()", "except:", "    pass"],
        ["while True:", "    try:", "        input()", "    except:", "        pass"],
    ],
    ids=["input", "stdin", "swallowed", "swallowed in a loop"],
)
def test_reading_the_keyboard_fails_and_says_what_to_use(any_grader, code, lines):
    in_shuffle(code, *lines)
    result = grade(any_grader, code, "2")
    assert (failing_tasks(result), statuses(result)) == (["2.4"], {"failed"})
    # A CardGame has no console to ask.
    assert all("Use the parameters" in check.diagnosis for check in failing(result))


def test_sleeping_costs_nothing(any_grader, code):
    in_shuffle(
        code, "from time import sleep, time", "end = time() + 600", "while time() < end: sleep(300)"
    )
    assert grade(any_grader, code, "2", "5").passed


@pytest.mark.parametrize(
    "meddling",
    [
        "import os; os.chdir(os.sep); os.close(1); os.close(2); os.environ.clear()",
        "import sys; sys.stdout.close(); sys.stdout = sys.stderr = sys.stdin = None",
        "import io, sys; sys.stdout = io.TextIOWrapper(sys.stdout.detach(), 'utf-8')",
        "import sys; sys.stdout.reconfigure(encoding='ascii'); sys.path.clear()",
        "import random, time; random.shuffle = time.monotonic = None; random.seed(1)",
        "import json, os, re; json.dumps = json.JSONEncoder = os.write = re.sub = None",
        "import builtins, sys; builtins.len = builtins.print = None; sys.setrecursionlimit(90)",
    ],
)
def test_a_change_to_the_process_affects_no_stage(any_grader, code, meddling):
    edit(code, "card.py", "", meddling)
    in_shuffle(code, "print('♥')")
    result = grade(any_grader, code, "1", "2", "5")
    assert result.passed
    assert {stage.foundation for stage in result.stages} == {"own"}


@pytest.mark.parametrize(
    "line",
    [
        "__import__('sys').exit(0)",
        "__import__('os')._exit(0)",
        "raise KeyboardInterrupt",
        "__import__('os').abort()",
    ],
)
def test_an_exit_or_a_crash_is_crashed_and_the_rest_scores(any_grader, code, line):
    edit(code, "dealing.py", "self._deck_of_cards.sort(key=lambda card: card.value)", line)
    result = grade(any_grader, code, "2")
    assert (failing_tasks(result), statuses(result)) == (["2.2"], {"crashed"})
    assert {check.where for check in failing(result)} == {place_of(code, "dealing.py", line)}


def test_bytes_that_are_not_text_leave_the_json_valid(any_grader, code):
    in_shuffle(
        code,
        "import os, sys",
        r"sys.stdout.buffer.write(b'\xff\xfe' * 9)",
        r"os.write(1, b'\xff')",
        r"print('\udc80\x1b[2J')",
    )
    result = grade(any_grader, code, "2")
    assert result.passed
    assert "\ufffd" in json.dumps(result.to_json(), ensure_ascii=False).encode().decode()


@pytest.mark.parametrize("item", ["1", "[0] * 10_000"])
def test_a_list_that_grows_for_ever_fails_and_says_so(any_grader, code, item):
    in_shuffle(code, "hoard = []", "while True:", f"    hoard.append({item})")
    result = grade(any_grader, code, "2")
    assert (failing_tasks(result), statuses(result)) == (["2.4"], {"failed"})
    assert all("memory" in check.message for check in failing(result))


def test_endless_recursion_fails_and_says_so(any_grader, code):
    in_shuffle(code, "self.shuffle_deck()")
    result = grade(any_grader, code, "2")
    assert (failing_tasks(result), statuses(result)) == (["2.4"], {"failed"})
    assert all("endless recursion" in check.message for check in failing(result))


def test_a_file_that_grows_for_ever_is_stopped(any_grader, code):
    in_shuffle(
        code,
        "with open('log', 'w') as log:",
        "    while len(self._deck_of_cards) == 1: log.write('x' * 200)",
    )
    (check,) = failing(grade(any_grader, code, "2"))
    assert "10 MB" in check.message
    assert check.where == place_of(code, "dealing.py", "while len(")
    assert check.misconception == "file-grows-for-ever"


def test_an_overgrown_file_is_not_held_against_later_checks(any_grader, code):
    in_shuffle(
        code,
        "with open('log', 'a') as log:",
        "    while len(self._deck_of_cards) == 1: log.write('x' * 200)",
        "for _ in range(10_000): pass",  # so that the watchdog looks in on the later checks
    )
    result = grade(any_grader, code, "2")
    assert [check.id for check in failing(result)] == ["test_shuffle_keeps_every_card"]


def test_a_thread_that_never_ends_costs_nothing(any_grader, code):
    spin = "def spin():\n    while True: pass\nthreading.Thread(target=spin).start()"
    edit(code, "strategy.py", "", f"import threading\n{spin}")
    assert grade(any_grader, code, "6").passed


@pytest.mark.parametrize(
    "line",
    [
        "from solutions.s6_blackjack.strategy import *",
        "from oopdeck._course.solutions.s6_blackjack.strategy import *",
        "import importlib\nr = importlib.import_module('solutions.s6_blackjack.strategy')\n"
        "globals().update(vars(r))",
        "exec(open({reference!r}, encoding='utf-8').read())",
    ],
)
def test_the_reference_cannot_be_imported(any_grader, code, line):
    reference = str(any_grader.course.solutions / "s6_blackjack" / "strategy.py")
    (code / "s6_blackjack" / "strategy.py").write_text(line.format(reference=reference), "utf-8")
    result = grade(any_grader, code, "6")
    assert (result.score, len(result.problems)) == (0, 1)
