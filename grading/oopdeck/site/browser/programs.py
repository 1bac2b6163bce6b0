"""What a session can run: a stage's game, one file, a prompt, or a lesson's cells."""

import ast
import linecache
import runpy
import sys
import traceback
from contextlib import ExitStack
from importlib import import_module
from itertools import count
from types import FrameType, ModuleType
from typing import TYPE_CHECKING, Any

from ...checks.signals import Stalled
from ...course import Course, Stage
from ...engine.sandbox.guard import PACKAGE
from ...errors import OopdeckError
from . import drawing
from .folder import Folder
from .terminal import BrowserConsole, Terminal

if TYPE_CHECKING:
    from ...engine.prompt import StagePrompt

MOST_FRAMES = 4


class RanTooLong(BaseException):
    pass


class Program:
    SECONDS = 10.0  # for which it may run without asking anything

    def __init__(
        self, course: Course, stage: Stage | None, folder: Folder, terminal: Terminal
    ) -> None:
        self._course = course
        self._stage = stage or course.stages[0]
        self._folder = folder
        self._terminal = terminal
        self._opened = ExitStack()
        sys.argv[:] = ["play.py"]

    def restart(self) -> None:
        """Forget the student's modules, and make the browser the games' console."""
        for name in [name for name in sys.modules if name.partition(".")[0] == PACKAGE]:
            del sys.modules[name]
        sys.modules[PACKAGE] = ModuleType(PACKAGE)
        sys.modules[PACKAGE].__path__ = [str(self._folder.code)]
        sys.modules["run_button"] = ModuleType("run_button")  # the package is set up already
        self._take_the_screen()

    def _take_the_screen(self) -> None:
        vars(import_module(f"{PACKAGE}.given.console"))["TerminalConsole"] = BrowserConsole
        vars(import_module(f"{PACKAGE}.given.screen")).update(drawing.FOR_THE_SCREEN)

    def enter(self, text: Any, **_: Any) -> object:
        raise NotImplementedError

    def explain(self, error: BaseException) -> str:
        """The error, below the last few of the student's own lines that led to it."""
        frames = traceback.extract_tb(error.__traceback__)
        places = [self._place(frame.filename, frame.lineno or 1) for frame in frames]
        theirs = list(dict.fromkeys(filter(None, places)))[-MOST_FRAMES:]
        words = "".join(traceback.format_exception_only(error)).rstrip()[:2_000]
        if isinstance(error, MemoryError):
            words = "The memory ran out there. Does a list or a text grow for ever?"
        elif isinstance(error, Stalled):
            words = "This waits for something that never comes, so it was stopped."
        return "\n".join([*theirs, words.replace(f"{self._folder.code}/", "")])

    def ran_too_long(self, frame: FrameType | None) -> RanTooLong:
        """It names the innermost loop that is under way, or else the innermost line."""
        stack = [(f.f_code.co_filename, line) for f, line in traceback.walk_stack(frame)]
        theirs = [(name, line) for name, line in stack if self._place(name, line)]
        loops = [(name, top) for name, line in theirs if (top := _while_around(name, line))]
        places = [self._place(*each) or "" for each in (loops or theirs)[:1]]
        words = "This ran for too long, so it was stopped. Does a loop never end?"
        return RanTooLong("\n".join([*places, words]))

    def _place(self, filename: str, line: int) -> str | None:
        name = self._folder.name_of(filename)
        code = linecache.getline(filename, line).strip()
        return name and f"At {name}:{line}\n    {code}".rstrip()


class Game(Program):
    def enter(self, text: Any, **_: Any) -> None:
        game = import_module(f"{PACKAGE}.{self._stage.id}.play")
        self._terminal.timed_reply = getattr(game, "TIMED_REPLY", None)
        sys.argv[1:] = text.split()
        game.main(None)

    def explain(self, error: BaseException) -> str:
        if not isinstance(error, Exception) or isinstance(error, MemoryError):
            return super().explain(error)
        launch = import_module(f"{PACKAGE}.given.launch")
        words: str = launch.explain(error, self._folder.code / self._stage.id)
        return words.replace(
            "Next: oopdeck check", "Go back to your code to see the result."
        ).strip()


class File(Program):
    def restart(self) -> None:
        """As when Python runs a file, it can import those beside it by their plain names."""
        super().restart()
        folder = self._folder.code / self._stage.id
        self._opened.close()
        if self._stage.has_plain_tests:
            sys.path.insert(0, str(folder))
            self._opened.callback(sys.path.remove, str(folder))
        for name, module in list(sys.modules.items()):
            if str(getattr(module, "__file__", "")).startswith(f"{folder}/"):
                del sys.modules[name]

    def enter(self, text: Any, **_: Any) -> None:
        module = text.removesuffix(".py").replace("/", ".")
        runpy.run_module(f"{PACKAGE}.{module}", run_name="__main__", alter_sys=True)


class Prompt(Program):
    _prompt: "StagePrompt"

    def restart(self) -> None:
        self._opened.close()

    def enter(self, text: Any, **details: Any) -> object:
        """The first entry has no text, and opens the prompt."""
        if text is not None:
            return {"more": self._prompt.push(text)}
        from ...engine.prompt import open_prompt

        self._prompt = self._opened.enter_context(
            open_prompt(self._course, self._folder.code, self._stage, details["lent"], input)
        )
        self._take_the_screen()
        # The page starts a new prompt by itself when a file changes.
        print(*(row for row in self._prompt.banner.split("\n") if "reload()" not in row), sep="\n")
        return None


class Lesson(Program):
    SECONDS = 30.0

    def restart(self) -> None:
        """The lesson's own `load` looks after the student's modules."""
        self._main = sys.modules["__main__"] = ModuleType("__main__")
        self._numbers = count(1)
        output = import_module("oopdeck.notebook.output")
        vars(output)["publish"] = lambda text, html: self._terminal.show("html", html=html)
        vars(output)["draw_trace"] = lambda trace: self._terminal.show("trace", trace=trace)

    def enter(self, text: Any, **details: Any) -> object:
        self._lend(details["borrowed"])
        filename = f"<cell, run {next(self._numbers)}>"
        linecache.cache[filename] = len(text), None, text.splitlines(keepends=True), filename
        statements = ast.parse(text, filename).body
        try:
            for statement in statements:
                # As in a notebook, a value is shown only if it is the cell's last line.
                is_shown = statement is statements[-1] and isinstance(statement, ast.Expr)
                tree = ast.Interactive([statement]) if is_shown else ast.Module([statement], [])
                exec(compile(tree, filename, "single" if is_shown else "exec"), vars(self._main))
        except Exception as error:
            if lacking := _lacking_package(error):
                return {"lacks": lacking}
            raise
        return {}

    def explain(self, error: BaseException) -> str:
        is_worded = isinstance(error, OopdeckError) or hasattr(error, "_render_traceback_")
        return str(error) if is_worded else super().explain(error)

    def _lend(self, stages: list[str]) -> None:
        from ...workspace.state import State, save_state

        save_state(self._folder.root, State(borrowed={stage: [] for stage in stages}))


PROGRAMS: dict[str, type[Program]] = {
    "game": Game,
    "file": File,
    "prompt": Prompt,
    "lesson": Lesson,
}


def _while_around(filename: str, line: int) -> int | None:
    try:
        tree = ast.parse("".join(linecache.getlines(filename)))
    except SyntaxError:
        return None
    loops = (node for node in ast.walk(tree) if isinstance(node, ast.While))
    return max((n.lineno for n in loops if n.lineno <= line <= (n.end_lineno or 0)), default=None)


def _lacking_package(error: BaseException | None) -> str | None:
    while error and not isinstance(error, ModuleNotFoundError):
        error = error.__cause__ or error.__context__
    name = (error.name or "").partition(".")[0] if isinstance(error, ImportError) else ""
    return name if name not in ("", PACKAGE, "oopdeck") else None
