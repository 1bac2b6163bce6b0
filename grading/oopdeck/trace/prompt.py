"""A Python prompt that takes a failure's lines as they were shown, `>>>` and all."""

import ast
import builtins
import codeop
import io
import re
import sys
import traceback
from collections.abc import Callable, Mapping
from contextlib import nullcontext, redirect_stdout
from typing import Any

from ..checks.showing import show, show_error
from ..checks.signals import AskedForInput, Blocked, Endless, Mismatch, Missing
from ..submission.model import Source

FILENAME = "<the prompt>"
PASTED = re.compile(r"\s*(>>>|\.\.\.)(?: |$)(.*)")
ROW = re.compile(r"\s*(expected  |got       |at        |from      |look at   )")
AN_ERROR = re.compile(r"\s*(Traceback \(most|[\w.]+Error: )")
MOST_PLACES = 3
MOST_CHARACTERS = 20_000

Run = Callable[[Callable[[], object]], BaseException | None]


class Prompt:
    """Values and errors are printed as a failure shows them.

    `run` carries out an action, and returns what stopped it.
    """

    def __init__(self, names: dict[str, Any], files: Mapping[str, Source], run: Run) -> None:
        self.names = names
        self.files = files
        self._run = run
        self._lines: list[str] = []
        self._is_pasted = False
        self._row_indent: int | None = None
        self._printed: list[str] = []  # by the last pasted statement

    def push(self, line: str) -> bool:
        """Take one line. True if more are wanted. Raises SystemExit for `exit()`."""
        if self._is_a_row(line) or self._repeats_the_answer(line):
            return self.finish()
        pasted = PASTED.fullmatch(line)
        continues = bool(pasted and pasted[1] == "...")
        if self._lines and not continues and (pasted or self._is_pasted):
            self.finish()
        if not self._lines:
            self._is_pasted = bool(pasted)
        text = pasted[2] if pasted else line
        if continues and not text.strip():
            return bool(self._lines)  # a blank line inside a pasted class does not end it
        self._lines.append(text if self._lines else text.lstrip())
        source = "\n".join(self._lines)
        try:
            if codeop.compile_command(source, FILENAME) is None:
                return True
        except (SyntaxError, ValueError, OverflowError):
            pass  # reported when it is run
        return self.finish()

    def finish(self) -> bool:
        """Run the lines that are waiting, as at the end of the input."""
        source, self._lines = "\n".join(self._lines), []
        if any(line.strip()[:1] not in ("", "#") for line in source.split("\n")):
            error = self._run(lambda: self._execute(source))
            if isinstance(error, SystemExit) and not self._places(error):
                raise error
            if error:
                print(*self._places(error), _in_words(error), sep="\n")
        return False

    def cancel(self) -> None:
        self._lines = []

    def _is_a_row(self, line: str) -> bool:
        """Whether it is one of the rows under a transcript, or the rest of a long one."""
        indent = len(line) - len(line.lstrip())
        if ROW.match(line) and not re.match(r"\s*\w+\s+[-+*/]?=", line):
            self._row_indent = indent
        elif self._row_indent is None or indent < self._row_indent + 10:
            self._row_indent = None
        return self._row_indent is not None

    def _repeats_the_answer(self, line: str) -> bool:
        """An example in a README has its answer under it."""
        if not self._is_pasted or self._lines or not line.strip():
            return False
        answer = [each.strip() for each in "".join(self._printed).split("\n")]
        return line.strip() in answer or bool(AN_ERROR.match(line))

    def _execute(self, source: str) -> None:
        code = compile(f"{source}\n", FILENAME, "single", dont_inherit=True)
        shows_none = _is_worth_a_none(ast.parse(source).body[-1])

        def display(value: object) -> None:
            if value is not None or shows_none:
                print(show(value, MOST_CHARACTERS))
                self.names["_"] = value

        usual, sys.displayhook = sys.displayhook, display
        try:
            self._printed = []
            with redirect_stdout(_Copying(self._printed)) if self._is_pasted else nullcontext():
                exec(code, self.names)
        finally:
            sys.displayhook = usual

    def _places(self, error: BaseException) -> list[str]:
        frames = traceback.walk_tb(error.__traceback__)
        places = dict.fromkeys((f.f_code.co_filename, line) for f, line in frames)
        return [
            f"  {source.path}:{line}   {''.join(source.text.splitlines()[line - 1 : line]).strip()}"
            for filename, line in places
            if (source := self.files.get(filename))
        ][-MOST_PLACES:]


class _Copying(io.StringIO):
    """Passes on what is printed, and keeps the start of it."""

    def __init__(self, kept: list[str]) -> None:
        super().__init__()
        self._stream, self._kept = sys.stdout, kept

    def write(self, text: str) -> int:
        if len(self._kept) < 1000:
            self._kept.append(text)
        return self._stream.write(text)

    def flush(self) -> None:
        self._stream.flush()


def _is_worth_a_none(statement: ast.stmt) -> bool:
    """Python's prompt hides None. From a student's method, it is often the very mistake."""
    if not isinstance(statement, ast.Expr):
        return False
    called = getattr(statement.value, "func", None)
    if isinstance(called, ast.Attribute):
        return not any(hasattr(kind, called.attr) for kind in (list, dict, set))
    return not hasattr(builtins, name := getattr(called, "id", "")) and name != "reload"


def _in_words(error: BaseException) -> str:
    if isinstance(error, Mismatch):
        return error.got_text
    if isinstance(error, Blocked):
        return f"This cannot run until {error.problem.where} is fixed: {error.problem.message}"
    if isinstance(error, Missing):
        return f"{error.module.replace('.', '/')}.py defines nothing called {error.name}."
    if isinstance(error, Endless):
        return f"an endless loop: {error}"
    if isinstance(error, AskedForInput):
        return "a call of input()"
    if isinstance(error, SyntaxError):
        return f"SyntaxError: {error.msg}"
    return show_error(error)
