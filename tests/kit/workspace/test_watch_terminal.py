"""`oopdeck watch` in a pseudo-terminal, judged by what is on the screen."""

import os
import shutil
import signal
import sys
import time
from contextlib import suppress

import pexpect
import pyte
import pytest

from ..support import COURSE, edit
from .tools import read, solve

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")


class Terminal:
    def __init__(self, workspace):
        self.screen = pyte.Screen(80, 24)
        self._stream = pyte.Stream(self.screen)
        environment = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES")}
        self.child = pexpect.spawn(
            sys.executable,
            ["-m", "oopdeck", "watch"],
            cwd=workspace,
            env=environment | {"TERM": "xterm", "PYTHONUTF8": "1"},
            encoding="utf-8",
            dimensions=(24, 80),
        )

    def shows(self, *texts):
        deadline = time.monotonic() + 60
        while not all(text in "\n".join(self.screen.display) for text in texts):
            assert time.monotonic() < deadline, "\n".join(self.screen.display)
            with suppress(pexpect.TIMEOUT):
                self._stream.feed(self.child.read_nonblocking(65536, 0.05))

    def ends_cleanly(self):
        self.child.expect(pexpect.EOF)
        assert "Traceback" not in self.child.before
        assert self.child.getecho()
        assert self.child.wait() == 0


@pytest.fixture
def terminal(workspace):
    terminal = Terminal(workspace)
    terminal.shows("○ 0.1", "To skip it, press 1")
    terminal.child.send("1")
    terminal.shows("○ 1.1", "q: quit")
    yield terminal
    terminal.child.close(force=True)


def test_an_evening_of_work(terminal, workspace):
    code = workspace / "stages"
    card = code / "s1_deck/card.py"
    card.write_text("class Card:\n    def __init__(self, su", encoding="utf-8")
    terminal.shows("never closed")
    terminal.child.send("h")
    terminal.shows("Fix the problem above first")

    draft = card.with_name("card.py.tmp")
    wrong = read(COURSE.solutions / "s1_deck/card.py").replace("+ 2", "+ 1")
    draft.write_text(wrong, encoding="utf-8")
    draft.replace(card)
    terminal.shows("✗ 1.2", "expected")
    terminal.child.send("t")
    terminal.shows("Card.value", "returns 1", "Page 1 of")
    terminal.child.send("x")
    terminal.shows("✗ 1.2", "t: trace")
    terminal.child.send("\x1b[H")  # Home
    time.sleep(0.2)
    terminal.child.send("h")
    terminal.shows("✗ 1.2", "Hint 1 of 3")

    solve(workspace, 1)
    terminal.shows(
        "Stage 1, A deck of cards, is done!", "oopdeck play 1", "oopdeck quiz 1", "○ 2.1"
    )
    terminal.child.send("p")
    terminal.shows("52 cards", "Press any key")
    terminal.child.send(" l")
    terminal.shows("14/100", "Fantasy combat")
    terminal.child.send("6")
    terminal.shows("○ 6.1")
    terminal.child.send("n")
    terminal.shows("○ 7.1")
    terminal.child.send("11")
    terminal.shows("○ 11.1")
    terminal.child.send("q")
    terminal.ends_cleanly()


def test_the_longest_page_still_fits_the_window(terminal, workspace):
    solve(workspace, 7)
    edit(workspace / "stages", "menu.py", ".strip()", "")
    terminal.shows("s7_combat", "✗ 7.9", "q: quit")
    terminal.child.send("hhh")
    terminal.shows("s7_combat", "✗ 7.9", "Hint 3 of 3", "q: quit")


def test_ctrl_c_leaves_the_game_and_then_the_watch(terminal, workspace):
    solve(workspace, 1, 2)
    terminal.shows("Stage 2, Sort and deal, is done!")
    terminal.child.send("p")
    terminal.shows("(q)uit?")
    terminal.child.sendline("d")
    terminal.shows("Cards left: 51")
    terminal.child.sendintr()
    terminal.shows("Press any key")
    terminal.child.send(" ")
    terminal.shows("○ 3.1")
    terminal.child.sendintr()
    terminal.ends_cleanly()


def test_it_outlasts_a_missing_folder_and_ends_cleanly_when_told_to(terminal, workspace):
    shutil.move(workspace / "stages", workspace / "away")
    terminal.shows("put it back")
    shutil.move(workspace / "away", workspace / "stages")
    solve(workspace, 1)
    terminal.shows("○ 2.1")
    terminal.child.kill(signal.SIGTERM)
    terminal.ends_cleanly()
