"""What works in a student's terminal scores the same wherever it is graded."""

import pytest

from ..support import edit
from .reading import failing, grade, in_shuffle

HABITS = {
    "the user's name": "import getpass, os; getpass.getuser(); os.getlogin()",
    "the terminal's size": "import os, shutil; os.get_terminal_size(); shutil.get_terminal_size()",
    "the home folder": "import pathlib; pathlib.Path.home().is_dir() or 1 / 0",
    "a log beside the source": (
        "import pathlib; pathlib.Path(__file__).with_name('game.log').write_text('x', 'utf-8')"
    ),
    "a log by logging": "import logging; logging.FileHandler(__file__ + '.log').close()",
    "data by its path from the workspace": "open('stages/s2_dealing/data/n.txt').read()[0]",
    "data by its path from the stage": "open('data/n.txt').read()[0]",
    "data beside the source": "open(__file__.replace('dealing.py', 'data/n.txt')).read()[0]",
    "data as a resource": (
        "import importlib.resources as r; (r.files(__package__) / 'data/n.txt').read_text()[0]"
    ),
    "data by pkgutil": "import pkgutil; pkgutil.get_data(__name__, 'data/n.txt')[0]",
    "clearing the screen": "import os; os.system('cls' if os.name == 'nt' else 'clear')",
    "clearing it either way": "import subprocess; subprocess.call('cls||clear', shell=True)",
    "clearing it by subprocess": (
        "import subprocess as s; s.run('clear', check=True); s.call(['cmd', '/c', 'cls'])"
    ),
    "the terminal's size by stty": "import os; rows, _ = os.popen('stty size').read().split()",
    "an event loop": "import asyncio; asyncio.new_event_loop().close()",
}


@pytest.mark.parametrize("line", HABITS.values(), ids=HABITS)
def test_a_habit_costs_nothing_and_leaves_the_folder_as_it_was(any_host, code, line):
    (code / "s2_dealing" / "data").mkdir()
    (code / "s2_dealing" / "data" / "n.txt").write_text("7", encoding="utf-8")
    edit(code, "dealing.py", "", line)
    edit(
        code,
        "dealing.py",
        "        if not self._deck_of_cards:",
        f"        {line}\n        if not self._deck_of_cards:",
    )
    before = sorted(code.rglob("*"))
    result = grade(any_host, code, "2")
    assert (failing(result), result.problems) == ([], ())
    assert sorted(code.rglob("*")) == before


def test_timers_that_are_never_cancelled_cost_nothing(any_grader, code):
    timer = "import threading; t = threading.Timer(600, print); t.daemon = True; t.start()"
    edit(
        code, "timed_snap.py", "        timer = Timer(", f"        {timer}\n        timer = Timer("
    )
    assert grade(any_grader, code, "5").passed


@pytest.mark.parametrize(
    "lines",
    [
        ["n = 0", "while n < 2_000_000 and len(self._deck_of_cards) == 1: n += 1"],
        [
            "import time",
            "end = time.time() + 1.5",
            "while len(self._deck_of_cards) == 1 and time.time() < end: pass",
        ],
        ["while len(self._deck_of_cards) == 1 and random.random() > 0.00001: pass"],
        ["for n in (n for n in range(300)): pass", "else: pass", "while False: pass", "else: pass"],
    ],
    ids=["counting", "watching the clock", "waiting for luck", "else"],
)
def test_a_long_loop_that_ends_does_not_run_out_of_steps(any_host, code, lines):
    in_shuffle(code, *lines)
    assert grade(any_host, code, "2").passed


@pytest.mark.parametrize("draw", ["random.Random().random()", "random.seed() or random.random()"])
def test_a_generator_with_no_seed_has_the_same_luck_in_every_run(any_host, code, draw):
    in_shuffle(code, f"print({draw}, {draw})")
    first, second = ([c.output for c in grade(any_host, code, "2").stages[0].checks] for _ in "12")
    assert first == second
    one, another = next(filter(None, first)).split()[:2]
    assert one != another
