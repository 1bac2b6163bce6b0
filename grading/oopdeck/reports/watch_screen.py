"""What `oopdeck watch` shows. It fits the window, so that the failure never scrolls away."""

import math
import os
import time
from collections.abc import Collection, Mapping
from typing import Any

from rich.text import Text

from ..course import Course, Stage
from ..result import Result
from .hints import Hints, render_step
from .plain_text import harmless
from .prose import fold, wrap
from .terminal import MARKS, has_no_files, make_console, print_lines, render_result
from .trace_terminal import render_trace

FEWEST_RESULT_LINES = 4


class WatchScreen:
    def __init__(self, course: Course, keys_need_enter: bool) -> None:
        self._course = course
        self._keys_need_enter = keys_need_enter
        self._console = make_console()
        self._size = self._console.size
        self._checked = time.strftime("%H:%M:%S")
        self.can_redraw = self._console.is_terminal and not self._console.is_dumb_terminal

    def is_resized(self) -> bool:
        return self.can_redraw and self._console.size != self._size

    def clear(self) -> None:
        if self.can_redraw and self._console.legacy_windows:
            os.system("cls")  # on the classic Windows console, rich only moves the cursor
        elif self.can_redraw:
            self._console.clear()
        else:
            self._console.print()

    def say_busy(self) -> None:
        """An endless loop in the student's code takes seconds to find, so show signs of life."""
        self._checked = time.strftime("%H:%M:%S")
        if self.can_redraw:
            self._console.print(Text("Checking...", "yellow"), end="")

    def show_list(self, listing: Text) -> None:
        keys = self._keys(
            {"a number": "go to that stage", "n": "next stage", "l": "back", "q": "quit"}
        )
        self._draw([listing, Text(), keys])

    def pages_of(self, trace: Mapping[str, Any]) -> int:
        return len(self._pages(trace))

    def show_trace(self, trace: Mapping[str, Any], number: int) -> None:
        pages = self._pages(trace)
        number = min(number, len(pages) - 1)
        onward = "next page" if number + 1 < len(pages) else "back to the result"
        keys = self._keys({"t": onward, "b": "page before" if number else "", "q": "quit"})
        status = f"Page {number + 1} of {len(pages)}. To draw it: oopdeck trace --html trace.html"
        self._draw([*pages[number], Text(), Text(status, "dim"), keys])

    def _pages(self, trace: Mapping[str, Any]) -> list[list[Text]]:
        width, height = self._console.size
        pages: list[list[Text]] = [[]]
        for line in render_trace(trace, width):
            if self.can_redraw and pages[-1] and self._rows([*pages[-1], line]) > height - 4:
                pages.append([])
            pages[-1].append(line)
        return pages

    def show_stage(
        self,
        result: Result,
        just_done: Stage | None,
        is_course_done: bool,
        borrowed: Collection[str],
        hints: Hints | None,
        notice: str,
    ) -> None:
        width, height = self._console.size
        stage = self._course.stage(result.stages[0].id)
        top = self._news(just_done, is_course_done, borrowed)
        if has_no_files(result.stages[0]):
            top += [Text("To get this stage's files, run: oopdeck update")]
        elif result.stages[0].is_untouched:
            top += [Text(harmless(f"Start by reading {result.code}/{stage.id}/README.md"))]
        if result.stages[0].is_untouched and self._course.is_warm_up(stage):
            first = self._course.required[0].number
            top += [Text(f"This stage is optional. To skip it, press {first}.")]
        went_wrong = any(task.status not in MARKS for task in result.stages[0].tasks)
        top += [Text()] if top else []
        hint, game = "next hint" if hints and not hints.is_last else "hint", just_done or stage
        keys = self._keys(
            {
                "h": hint if stage.has_hints else "",
                "t": "trace" if went_wrong else "",
                "p": f"play {game.number}" if game.has_game else "",
                "l": "list",
                "q": "quit",
            }
        )
        status = Text(f"Checked at {self._checked}. Save a file to check again.", "dim")
        bottom = [*wrap(notice, width, style="yellow"), status, keys]

        # The last row is for the cursor, and for saying that a check is running.
        room = height - 1 - self._rows([*top, *bottom]) if self.can_redraw else 10_000
        advice = self._hints(hints, room - FEWEST_RESULT_LINES - 1) if hints else []
        body = list(render_result(result, width).split("\n"))
        body = self._cut(body, room - self._rows(advice) - 1, stage, bool(hints))
        self._draw([*top, *body, Text(), *advice, *bottom])

    def _news(
        self, just_done: Stage | None, is_course_done: bool, borrowed: Collection[str]
    ) -> list[Text]:
        lines = []
        if just_done:
            number = just_done.number
            lines.append(
                Text(harmless(f"✓ Stage {number}, {just_done.title}, is done!"), "bold green")
            )
            if just_done.has_game:
                lines.append(Text(f"  Play it: press p, or run oopdeck play {number}"))
            lines.append(Text(f"  Answer five questions on your own code: oopdeck quiz {number}"))
            if just_done.shows_reference:
                lines.append(Text(f"  Compare it with the reference: oopdeck solution {number}"))
        if just_done and just_done.id in borrowed:
            give_back = f"oopdeck borrow {just_done.number} --undo"
            lines.append(Text(f"  It is still borrowed. To play your own: {give_back}", "yellow"))
        if is_course_done:
            lines.append(Text("Every stage is done. To hand it in: oopdeck submit", "bold green"))
            extras = (
                s for s in self._course.stages if s.optional and not self._course.is_warm_up(s)
            )
            lines += [Text(f"  Optional: type {s.number} for {s.title}") for s in extras]
        return lines

    def _hints(self, hints: Hints, room: int) -> list[Text]:
        """As many of the hints so far as fit, and always the newest."""
        width = self._console.width
        steps = [render_step(hints, step, width) for step in range(1, hints.shown + 1)]
        lines = [*steps.pop(), Text()] if steps else []
        if not hints.shown:
            lines.append(Text("This task has no hints."))
        if hints.is_last and hints.stage.shows_reference:
            task = hints.task.id
            borrow = f"oopdeck borrow {hints.stage.number}, " if hints.can_borrow else ""
            lines.append(
                Text(f"More help: oopdeck puzzle {task}, {borrow}or oopdeck solution {task}")
            )
        while steps and self._rows([*steps[-1], *lines]) <= room:
            lines = [*steps.pop(), *lines]
        return lines

    def _cut(self, lines: list[Text], room: int, stage: Stage, for_hints: bool) -> list[Text]:
        while lines and not lines[-1].plain:
            lines.pop()
        if self._rows(lines) > room:  # give up the blank lines, then the tasks that passed
            lines = [line for line in lines if line.plain]
        if self._rows(lines) > room:
            lines = [line for line in lines if not line.plain.startswith("  ✓ ")]
        if self._rows(lines) <= room:
            return lines
        while len(lines) > 2 and self._rows(lines) >= room:
            lines.pop()
        more = "press Enter to hide the hint" if for_hints else f"oopdeck check {stage.number}"
        return [*lines, Text(f"  For the rest: {more}", "dim")]

    def _rows(self, lines: list[Text]) -> int:
        width = self._console.width
        rows = (row for line in lines for row in fold(line, width).split("\n", allow_blank=True))
        return sum(max(1, math.ceil(row.cell_len / width)) for row in rows)

    def _keys(self, keys: Mapping[str, str]) -> Text:
        """What each key does. One that does nothing here is left out."""
        parts = [Text.assemble((k, "bold cyan"), f": {does}") for k, does in keys.items() if does]
        if self._keys_need_enter:
            parts.append(Text("(then Enter)", "dim"))
        return Text("   ").join(parts)

    def _draw(self, lines: list[Text]) -> None:
        self._size = self._console.size
        with self._console:  # in one write, so that nothing flickers
            self.clear()
            print_lines(self._console, lines)
