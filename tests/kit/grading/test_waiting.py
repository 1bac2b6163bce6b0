"""Waiting is free: a pause, however it is written, takes no real time and costs no points."""

import textwrap
import threading

import pytest

from oopdeck.engine.local import LocalGrader
from oopdeck.engine.sandbox import threads
from oopdeck.engine.sandbox.time_functions import REAL
from oopdeck.notebook import check_exercise

from ..support import COURSE, edit
from .hosts import under_pytest
from .reading import failing, failing_tasks, grade, in_shuffle, place_of, statuses
from .waits import PAUSES

DEAL = "        card = self.deal_card()"
NEEDS_REAL_THREADS = "a pool", "asyncio and a thread"


def pause_in_every_way(code, pauses):
    """The first shuffle pauses for five minutes in each way, and fails if the clock disagrees."""
    text = "import time\nPAUSES = []\n"
    for number, lines in enumerate(pauses.values()):
        body = textwrap.indent(lines.format(s=300), "    ")
        text += f"def pause_{number}():\n{body}\nPAUSES.append(pause_{number})\n"
    edit(code, "dealing.py", "", text)
    in_shuffle(
        code,
        "while PAUSES:",
        "    began, pause = time.monotonic(), PAUSES.pop()",
        "    pause()",
        "    assert 299.9 < time.monotonic() - began < 450, (pause, time.monotonic() - began)",
    )


def test_every_pause_takes_its_time_on_the_virtual_clock_alone(any_host, code):
    pause_in_every_way(code, PAUSES)
    result = grade(any_host, code, "2")
    assert [check.message for check in failing(result)] == []


def test_so_it_does_where_there_are_no_threads(code, monkeypatch):
    monkeypatch.setattr(threads, "HAS_THREADS", False)
    pause_in_every_way(code, {n: p for n, p in PAUSES.items() if n not in NEEDS_REAL_THREADS})
    assert [check.message for check in failing(grade(LocalGrader(COURSE), code, "2"))] == []


@pytest.mark.parametrize("name", ["a spinner", "asyncio", "sleeping until a datetime"])
def test_a_pause_for_each_card_costs_nothing(grader, code, name):
    pause = textwrap.indent(PAUSES[name].format(s=0.3), " " * 8)
    edit(code, "snap.py", DEAL, f"{pause}\n{DEAL}")
    assert grade(grader, code, "3", "5").passed


@pytest.mark.parametrize(
    "pause",
    [PAUSES["a flag that a timer sets"], "n = 0\nwhile n < 3000: n += 1; time.sleep({s} / 3000)"],
    ids=["a flag", "many frames"],
)
def test_a_pause_changes_nothing_for_work_with_a_mistake(grader, code, pause):
    edit(code, "dealing.py", "self._deck_of_cards.pop(0)", "self._deck_of_cards.pop()")
    before = grade(grader, code, "2").stages[0]
    edit(code, "dealing.py", "", "import time")
    in_shuffle(code, "if not PAUSED:", *textwrap.indent(pause.format(s=1), "    ").split("\n"))
    in_shuffle(code, "PAUSED.append(1)")
    edit(code, "dealing.py", "", "PAUSED = []")
    assert grade(grader, code, "2").stages[0].tasks == before.tasks


def test_plain_pytest_has_the_same_clock(code):
    pause_in_every_way(code, PAUSES)
    outcomes = under_pytest(code, COURSE.stage("2"))
    assert {facts[0] for facts in outcomes.values()} == {"passed"}


def test_an_exercise_in_a_notebook_has_the_same_clock(capsys):
    names = {"__name__": "__main__", "check_exercise": check_exercise}
    pauses = PAUSES["a spinner"], PAUSES["an event"], "sleep({s})"
    body = textwrap.indent("\n".join(pauses).format(s=300), "    ")
    exec(f"from time import monotonic\ndef pause():\n{body}", names)
    names["sleep"] = REAL["sleep"]  # as it is when it was imported before oopdeck
    exec(
        "check_exercise('t = monotonic()\\npause()\\n900 < monotonic() - t < 1100 => True')", names
    )
    assert "All correct" in capsys.readouterr().out


def test_threads_take_turns_in_the_order_of_their_deadlines(grader, code):
    in_shuffle(
        code,
        "import threading, time",
        "def say(word, seconds): time.sleep(seconds); print(word, end='')",
        "crew = [threading.Thread(target=say, args=each) for each in zip('cab', (3, 1, 2))]",
        "for each in crew: each.start()",
        "while threading.active_count() > before: time.sleep(0.5)",
    )
    edit(code, "dealing.py", "", "import threading\nbefore = threading.active_count()")
    outputs = {check.output[:3] for check in grade(grader, code, "2").stages[0].checks}
    assert outputs == {"", "abc"}


def test_a_worker_that_an_import_starts_serves_every_check(any_host, code):
    pool = "from concurrent.futures import ThreadPoolExecutor\nPOOL = ThreadPoolExecutor(1)"
    edit(code, "dealing.py", "", pool)
    in_shuffle(code, "assert POOL.submit(len, 'ab').result() == 2")
    assert grade(any_host, code, "2").passed


def test_no_thread_is_left_behind(code):
    in_shuffle(
        code,
        "import threading, time",
        "def blink():",
        "    while True:",
        "        try: time.sleep(0.1)",
        "        except: pass",
        "threading.Thread(target=blink).start()",
        "threading.Thread(target=threading.Event().wait).start()",
    )
    before = threading.active_count()
    assert grade(LocalGrader(COURSE), code, "2").passed
    assert threading.active_count() == before


@pytest.mark.parametrize(
    "wait",
    [
        "threading.Event().wait()",
        "asyncio.run(asyncio.Event().wait())",
        "t = threading.Thread(target=lambda: any(map(time.sleep, repeat(1)))); t.start(); t.join()",
    ],
    ids=["an event", "asyncio", "a spinner that is never stopped"],
)
def test_a_wait_that_nothing_can_end_is_named_at_its_line(code, wait):
    edit(code, "card.py", "", "import asyncio, threading, time\nfrom itertools import repeat")
    edit(code, "card.py", "return hash(", f"{wait}\n        return hash(")
    result = grade(LocalGrader(COURSE), code, "1")
    assert (failing_tasks(result), statuses(result)) == (["1.4"], {"timeout"})
    assert failing(result)[0].where == place_of(code, "card.py", wait)
    assert "a wait for something that never came" in failing(result)[0].message


def test_dates_are_the_ordinary_ones(grader, code):
    in_shuffle(
        code,
        "import copy, datetime as d, pickle",
        "now = pickle.loads(pickle.dumps(d.datetime.now()))",
        "assert isinstance(now, d.datetime) and isinstance(now, d.date)",
        "assert repr(d.date(2020, 1, 2)) == 'datetime.date(2020, 1, 2)'",
        "assert d.datetime.strptime('2020', '%Y') < now and d.date.today().year >= 2024",
        "class Birthday(d.date): pass",
        "assert type(Birthday.today()) is Birthday and not isinstance(now, Birthday)",
    )
    assert [check.message for check in failing(grade(grader, code, "2"))] == []
