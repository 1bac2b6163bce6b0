"""Waits for a save or a key, acts on it, and draws the screen."""

import signal
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from rich.text import Text

from ...course import Course, Stage
from ...errors import OopdeckError, in_words
from ...grader import Grader
from ...reports.course_map import render_map
from ...reports.hints import Hints
from ...reports.progress import progress
from ...reports.watch_screen import WatchScreen
from ..borrow import borrowed_stages
from ..hint import take_hint
from ..locate import require_code
from ..play import play_in_workspace
from ..quiz_file import remember_mistakes
from .focus import Focus
from .keys import Keys, open_keys
from .saves import Saves

QUIT_KEYS = ("q", "\x03", "\x04")  # with Ctrl-C and Ctrl-D, where they arrive as keys
SECONDS_BETWEEN_DIGITS = 1.5  # of a stage's number, such as 10
PAGE_KEYS = {" ": 1, "\n": 1, "\r": 1, "t": 1, "b": -1}


def watch(course: Course, workspace: Path, stage: Stage | None = None) -> None:
    """Run until the student quits."""
    code = require_code(workspace)
    borrowed = borrowed_stages(course, workspace)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so the terminal is put back
    with suppress(KeyboardInterrupt, EOFError), Grader(course) as grader, open_keys() as keys:
        saves = Saves(code)  # before the first grading, so that a save during it is not missed
        _Watcher(course, workspace, borrowed, Focus(grader, code, stage), keys).run(saves)
    print()


class _Watcher:
    def __init__(
        self, course: Course, workspace: Path, borrowed: frozenset[str], focus: Focus, keys: Keys
    ) -> None:
        self._course = course
        self._workspace = workspace
        self._borrowed = borrowed
        self._focus = focus
        self._keys = keys
        self._screen = WatchScreen(course, keys.needs_enter)
        self._hints: Hints | None = None
        self._listing: Text | None = None
        self._notice = ""
        self._trace: dict[str, Any] | None = None
        self._page = 0
        self._digits, self._digits_at = "", 0.0

    def run(self, saves: Saves) -> None:
        self._draw()
        while True:
            is_provisional = self._focus.is_provisional
            key = (self._keys.wait(0 if is_provisional else saves.pause) or "").lower()
            if key in QUIT_KEYS:
                return
            saved = saves.since_last_asked()
            try:
                # The verdict is on the screen already, and a new save or a key comes first.
                if not (saved or key or self._focus.refine() or self._screen.is_resized()):
                    continue
                if saved:
                    self._check(saved)
                # Another terminal may have borrowed a stage meanwhile.
                self._borrowed = borrowed_stages(self._course, self._workspace)
                if key:
                    self._press(key)
            except (OopdeckError, OSError) as error:  # the next save may fix it
                self._notice = in_words(error)
            self._draw()

    def _check(self, saved: set[str]) -> None:
        remember_mistakes(self._workspace, self._focus.result)  # the last, which was on the screen
        self._notice, self._listing, self._trace = "", None, None
        self._screen.say_busy()
        require_code(self._workspace)
        before = self._focus.result
        self._focus.follow(saved, self._announce)
        self._notice = progress(before, self._focus.result)
        task = self._focus.result.stages[0].next_task
        if self._hints and not (task and task.id == self._hints.task.id):
            self._hints = None

    def _announce(self) -> None:
        self._hints = None
        self._draw()
        self._screen.say_busy()

    def _press(self, key: str) -> None:
        if self._trace and key in PAGE_KEYS:
            self._page = max(0, self._page + PAGE_KEYS[key])
            if self._page < self._screen.pages_of(self._trace):
                return
            key = ""
        self._trace = None
        was_listing, self._listing, self._notice = self._listing, None, ""
        hints, self._hints = self._hints, None
        if key == "h":
            self._hint()
        elif key == "p":
            self._play(self._focus.just_done or self._focus.stage)
            self._hints = hints
        elif key == "l" and was_listing is None:
            self._screen.say_busy()
            everything = self._focus.grade_everything()
            self._listing = render_map(self._course, everything, self._borrowed)
        elif key == "t":
            self._screen.say_busy()
            self._trace, self._page = self._focus.trace(), 0
        elif key == "n":
            stages = self._course.stages
            self._go_to(stages[(stages.index(self._focus.stage) + 1) % len(stages)])
        elif key.isdigit():
            self._type_digits(key)

    def _type_digits(self, digits: str) -> None:
        """1 goes to stage 1 at once, and a 0 straight after it goes on to stage 10."""
        numbered = {str(stage.number): stage for stage in self._course.stages}
        is_soon = time.monotonic() - self._digits_at < SECONDS_BETWEEN_DIGITS
        if is_soon and self._digits + digits in numbered and not self._keys.needs_enter:
            digits = self._digits + digits
        if digits in numbered:
            self._go_to(numbered[digits])
        self._digits, self._digits_at = digits, time.monotonic()

    def _go_to(self, stage: Stage) -> None:
        self._screen.say_busy()
        self._focus.go_to(stage)

    def _hint(self) -> None:
        result = self._focus.result
        self._hints = take_hint(self._course, self._workspace, result)
        if self._hints is None:
            self._notice = (
                "Fix the problem above first: a hint cannot help until then."
                if result.problems
                else "Every task here passes, so there is no hint to give."
            )

    def _play(self, stage: Stage) -> None:
        if not stage.has_game:
            self._notice = f"Stage {stage.number} has no game."
            return
        self._keys.release()
        self._screen.clear()
        with suppress(KeyboardInterrupt):  # it was meant for the game
            play_in_workspace(self._course, self._workspace, stage, [])
        if not self._keys.needs_enter:
            print("\nPress any key to go back to your code.", flush=True)
            while self._keys.wait(0.5) is None:
                pass

    def _draw(self) -> None:
        focus = self._focus
        if not self._screen.can_redraw:  # what is printed stays, so it is printed once, in full
            with suppress(OopdeckError, OSError):
                focus.refine()
        if self._trace:
            self._screen.show_trace(self._trace, self._page)
            return
        if self._listing is not None:
            self._screen.show_list(self._listing)
            return
        self._screen.show_stage(
            focus.result,
            focus.just_done,
            focus.is_course_done,
            self._borrowed,
            self._hints,
            self._notice,
        )
